// Serves bindings/conformance, whose conftest.py describes the exchange.
package driver

import com.google.gson.FieldNamingPolicy
import com.google.gson.GsonBuilder
import com.google.gson.JsonObject
import com.google.gson.JsonParser
import java.lang.reflect.Modifier
import wodloop.*

private val gson =
    GsonBuilder()
        .serializeNulls()
        .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
        .create()

private inline fun <reified T> JsonObject.read(key: String): T =
    gson.fromJson(get(key), T::class.java)

private fun reflect(value: Any?): Any? =
    when (value) {
        null, is Number, is Boolean, is String -> value
        is Enum<*> -> mapOf("case" to value.name)
        is List<*> -> value.map(::reflect)
        is Map<*, *> -> value.mapValues { reflect(it.value) }
        else -> {
            val type = value.javaClass
            val fields = type.declaredFields.filterNot { Modifier.isStatic(it.modifiers) }
            val held =
                fields.filter { it.trySetAccessible() }.associate { it.name to reflect(it[value]) }
            if (type.isMemberClass) held + ("case" to type.simpleName) else held
        }
    }

private fun input(request: JsonObject): Input =
    when (val name = request.read<String>("input")) {
        "start" -> Input.Start
        "next" -> Input.Next
        "next_for" -> Input.NextFor(request.read<JsonObject>("held").read("step"))
        "tick" -> Input.Tick
        "pause" -> Input.Pause
        "resume" -> Input.Resume
        "finish_round" -> Input.FinishRound
        "stop" -> Input.Stop
        "abort" -> Input.Abort
        "undo" -> Input.Undo
        "report" -> Input.Report(request.read("held"))
        "metric" -> Input.Metric(request.read("held"))
        "penalty" -> Input.Penalty
        "finish_part" -> Input.FinishPart
        "skip_part" -> Input.SkipPart
        "attempt" -> Input.Attempt(request.read("held"))
        "extend" -> Input.Extend(request.read<JsonObject>("held").read("by_ms"))
        "add_round" -> Input.AddRound
        "drop_round" -> Input.DropRound
        "back" -> Input.Back
        "note_finish" -> Input.NoteFinish
        else -> error("no input is $name")
    }

private class Driver {
    lateinit var parsed: Parsed
    lateinit var run: Runtime
    val typed = mutableListOf<TypedScore>()

    fun reply(request: JsonObject): Any {
        val text: String by lazy { request.read("text") }
        val part: Int? = request.read("part")
        return when (val call = request.read<String>("call")) {
            "parse" -> {
                parsed = parse(text)
                typed.clear()
                val readsBack = parse(parsed.program.toString()).program == parsed.program
                mapOf("warnings" to parsed.warnings.map { it.code }, "readsBack" to readsBack)
            }
            "create" -> { run = Runtime(parsed.program, request.read("options")) }
            "save" -> mapOf("saved" to run.save())
            "restore" -> { run = Runtime.restore(request.read("saved")) }
            "handle" -> run.handle(input(request), request.read("now"))
            "merge" -> {
                val shared = SharedInput(request.read("id"), request.read("at"), input(request))
                run.merge(shared, request.read("now"))
            }
            "answer" -> {
                val needed = run.questions().filterNot { it.optional }
                run.answer(needed[request.read("position")], text)
            }
            "reopen" -> mapOf("reopened" to run.reopen(request.read("now")))
            "enter" -> run.enterScore(text, part)
            "observe" -> observe()
            "score" -> parsed.score(text, part, request.read("options")).also(typed::add)
            "places" -> mapOf("places" to places(typed.map { it.score }))
            else -> error("no call is $call")
        }
    }

    fun observe() =
        mapOf(
            "status" to run.status(),
            "view" to run.view(),
            "board" to run.board(),
            "controls" to run.controls(),
            "questions" to run.questions(),
            "steps" to run.steps(),
            "records" to run.records(),
            "cues" to run.cues(32),
            "nextDeadline" to run.nextDeadline(),
            "scores" to run.scores(),
            "totals" to run.totals(),
        )
}

fun main() {
    val driver = Driver()
    for (line in generateSequence(::readlnOrNull)) {
        val reply =
            try {
                driver.reply(JsonParser.parseString(line).asJsonObject)
            } catch (refusal: WodloopException.Score) {
                mapOf("refused" to refusal.code)
            } catch (_: WodloopException.Incomparable) {
                mapOf("incomparable" to true)
            }
        println(gson.toJson(reflect(reply)))
    }
}
