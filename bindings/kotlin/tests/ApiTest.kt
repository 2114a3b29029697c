// What is particular to Kotlin. The scenarios check what the engine does.
import kotlin.concurrent.thread
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import wodloop.*

class ApiTest {
    private fun started(script: String) =
        Runtime(parse(script).program).apply { handle(Input.Start, 0) }

    @Test
    fun `spans and columns count UTF-16 units`() {
        val script = "🔥 Fran 🔥\n🔥 5 Dips, 2000000 Squats"
        val refusal = assertFailsWith<WodloopException.Parse> { parse(script) }
        val error = refusal.diagnostics.single { it.severity == Severity.ERROR }
        assertEquals("2000000" to 12, script.substring(error.span) to error.column)
        assertEquals("line 2", refusal.message.take(6))
        assertContains(highlight(script).map { script.substring(it.span) }, "Dips")
    }

    @Test
    fun `a strict script has days and refuses English`() {
        val text = "day [Mon]\n5 Dips\n\nday [Wed]\n400m Run\n"
        val week = parseStrict(text)
        assertEquals(text, week.format())
        assertEquals("400m Run\n", week.day("wed").workout?.program.toString())
        assertFailsWith<WodloopException.Parse> { parseStrict("3 rounds of\n5 dips") }
    }

    @Test
    fun `a line is corrected by its path, and the program stored as JSON`() {
        val text = "🔥 3 rounds\n21 thrusters 95 lb\n40 run"
        val parsed = parse(text)
        val path = parsed.warnings[0].path!!
        assertEquals("40 run", text.substring(parsed.program.span(path)!!))
        val mended = parsed.program.replace(path, parse("400m run").program).swap(listOf(0, 0), "Row")
        assertEquals("(3)\n  Row\n  400m run\n", parseJson(mended.toJson()).program.toString())
        val bad = mended.toJson().replace("\"Row\"", "7")
        val refusal = assertFailsWith<WodloopException.Parse> { parseJson(bad) }
        assertEquals(listOf(0, 0), refusal.diagnostics.single().path)
    }

    @Test
    fun `a translation is checked against its text`() {
        val text = "🔥 Thrice through, 9 min cap: ten burpees"
        val translation = Translation(text)
        assertEquals(null, translation.reply("(3) 10 burpees"))
        assertContains(translation.prompt(), "lacks this amount")
        assertEquals("(3) cap 9:00\n  10 burpees\n", translation.reply("(3) cap 9:00 10 burpees"))
        val once = Translation(text, tries = 1)
        val failure = assertFailsWith<WodloopException.Translation> { once.reply("(3) 10 burpees") }
        assertEquals("9 min", text.substring(compare(failure.draft!!, text).leftOut[0].span))
    }

    @Test
    fun `a fix is applied in UTF-16 units`() {
        val text = "🔥 5 dips\n🔥 40 run"
        val minutes = parse(text).warnings[0].fixes.single { it.label == "It is minutes" }
        assertEquals("🔥 5 dips\n🔥 40 min run", applyFix(text, minutes))
    }

    @Test
    fun `a vocabulary reads its words and names its movements`() {
        val zorp = HostMovement(id = "ex-17", spellings = listOf("Zorp"))
        val gym = Vocabulary(keywords = mapOf("varv" to "rounds"), movements = listOf(zorp))
        assertEquals("(3)\n  5 zorps\n", parseWith("3 varv\n5 zorps", gym).format())
        assertEquals("ex-17", lookUp("zorps", gym)?.id)
        assertEquals(knownMovements().size + 1, knownMovements(gym).size)
    }

    @Test
    fun `a script has levels and plans`() {
        val parsed = parse("For time:\nRx: 30 Thrusters 95/65lb\nScaled: 30 Thrusters 65/45lb")
        val plan = parsed.level("scaled").program.plan(Options(division = Division.WOMEN))
        assertEquals("30 Thrusters at 45lb", plan.sections[0].lines.last().text)
        assertEquals("Scaled", parsed.score("4:10 scaled").score.level)
        val missing = assertFailsWith<WodloopException.NotFound> { parsed.level("elite") }
        assertEquals(listOf("Rx", "Scaled"), missing.names)
    }

    @Test
    fun `values compare and print as data`() {
        assertEquals(1, setOf(parse("5 Dips").program, parse("5  Dips").program).size)
        assertEquals("NextFor(step=3)", Input.NextFor(3).toString())
    }

    @Test
    fun `bad input throws and changes nothing`() {
        val run = started("5 Dips")
        val saved = run.save()
        val nan = Load(Double.NaN, LoadUnit.POUNDS)
        val calls =
            mapOf<String, () -> Any>(
                "now" to { run.handle(Input.Next, -1) },
                "reps" to { run.handle(Input.Report(Report(reps = -1)), 1) },
                "limit" to { run.cues(-1) },
                "amount" to { run.program().plan(Options(bodyweight = nan)) },
                "division" to { run.program().plan(Options(division = Division.entries.last())) },
                "score" to { run.enterScore("soon") },
                "cannot be opened" to { Runtime.restore("[".repeat(100_000)) },
                "MiB" to { parse("5 Dips\n".repeat(200_000)) },
            )
        for ((words, call) in calls) {
            assertContains(assertFailsWith<WodloopException> { call() }.message!!, words)
        }
        assertEquals(saved, run.save())
    }

    @Test
    fun `threads share a run`() {
        val run = started("(1000) Pullups, Pushups")
        List(8) { thread { repeat(100) { run.handle(Input.Next, 1) } } }.forEach { it.join() }
        assertEquals(801, run.stepCount())
    }

    @Test
    fun `a run outlives its program, and cannot be used once it is closed`() {
        val run = parse("5 Dips").program.use { Runtime(it) }
        run.use { assertEquals(Status.READY, it.status()) }
        assertFailsWith<IllegalStateException> { run.status() }
    }

    @Test
    fun `a program that is closed cannot be passed`() {
        val parsed = parse("5 Dips").apply { program.close() }
        assertFailsWith<IllegalStateException> { Runtime(parsed.program) }
        assertFailsWith<IllegalStateException> { parse("5 Dips").program == parsed.program }
        assertFailsWith<IllegalStateException> { parsed.score("1:00") }
    }

    @Test
    fun `half an emoji keeps its place`() {
        assertEquals(9..12, highlight("5 Rows " + "🔥".take(1) + "\nRest").last().span)
    }

    @Test
    fun `FIT files are bytes`() {
        val workout = parse("(3) cap 9:00\n  5 Dips").program.toFit()
        assertEquals(".FIT" to "cap", workout.bytes.decodeToString(8, 12) to workout.warnings[0].code)

        val run = started("5 Dips").apply { handle(Input.Next, 9000) }
        assertFailsWith<WodloopException.Fit> { run.toFit() }
        val dated = run.toFit(FitSettings(date = 1_773_473_400_000, utcOffsetSeconds = -3600))
        assertEquals(".FIT", dated.bytes.decodeToString(8, 12))
    }
}
