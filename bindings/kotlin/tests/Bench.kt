// Kotlin's driver for benches/interfaces/table.py.
package bench

import java.io.File
import java.lang.System.getenv
import kotlin.system.measureNanoTime
import wodloop.*

private const val START = 1_800_000_000_000
private const val PACE = 20_000

private fun features(size: String) {
    fun report(feature: String, units: Long = 1, work: () -> Unit) {
        val times = mutableListOf<Long>()
        var spent = 0L
        while (times.size < 3 || spent < 1e9) times += measureNanoTime(work).also { spent += it }
        println("$size $feature ${times.min() / 1000.0 / units}")
    }
    val text = File(getenv("INPUTS"), "$size.wod").readText()
    val typed = File(getenv("INPUTS"), "$size.scores").readLines()
    val program = parse(text).program
    val run = Runtime(program)
    var presses = 0L
    while (run.status() != Status.FINISHED) run.handle(Input.Next, START + presses++ * PACE)
    fun play(send: Runtime.(Long, Long) -> Unit) =
        Runtime(program).use { for (number in 0..<presses) it.send(number, START + number * PACE) }
    val saved = run.save()
    val scores = typed.map { program.score(it).score }

    report("parse") { parse(text).destroy() }
    report("print") { program.toString() }
    report("plan") { program.plan() }
    report("press", presses) { play { _, now -> handle(Input.Next, now) } }
    report("screen", presses) { play { _, now -> listOf(handle(Input.Next, now), view(), board()) } }
    report("questions") { run.questions() }
    report("scores") { run.scores() }
    report("typed") { program.score(typed[0]) }
    report("places") { places(scores) }
    report("history") { run.steps() to run.records() }
    report("save") { run.save() }
    report("restore") { Runtime.restore(saved).close() }
    report("merge", presses) { play { id, now -> merge(SharedInput(id, now, Input.Next), now) } }
    report("export") { run.toFit() }
}

fun main() = listOf("small", "large").forEach(::features)
