// Prints the figures of docs/performance.md.
package bench

import kotlin.system.measureNanoTime
import wodloop.*

private const val CALLS = 2000

private fun report(name: String, calls: () -> Unit) {
    val warm = List(30) { measureNanoTime(calls) }.drop(10).sorted()
    println("%s: %.1f µs".format(name, warm[10] / 1000.0 / CALLS))
}

fun main() {
    val program = parse("(1000) Pullups, Pushups").program
    report("next") {
        Runtime(program).use { run ->
            run.handle(Input.Start, 0)
            for (press in 1..CALLS) run.handle(Input.Next, press * 1000L)
        }
    }
    report("parse") { repeat(CALLS) { parse("(21-15-9) Thrusters 95lb, Pullups").destroy() } }
}
