// What is particular to Swift. The scenarios check what the engine does.
import Wodloop
import XCTest

final class ApiTests: XCTestCase {
  func started(_ script: String) throws -> Runtime {
    let run = try Runtime(program: parse(text: script).program)
    try run.handle(input: .start, now: 0)
    return run
  }

  func testSpansAndColumnsCountUTF16Units() {
    let script = "🔥 Fran 🔥\n🔥 5 Dips, 2000000 Squats"
    let text = { (span: NSRange) in script[Range(span, in: script)!] }
    XCTAssertThrowsError(try parse(text: script)) { refusal in
      guard case WodloopError.parse(_, let diagnostics) = refusal else { return XCTFail() }
      let errors = diagnostics.filter { $0.severity == .error }
      XCTAssertEqual(errors.map { "\(text($0.span)) at \($0.column)" }, ["2000000 at 12"])
      XCTAssert(refusal.localizedDescription.hasPrefix("line 2"))
    }
    XCTAssert(highlight(text: script).contains { text($0.span) == "Dips" })
  }

  func testALineIsCorrectedByItsPathAndStoredAsJSON() throws {
    let text = "🔥 3 rounds\n21 thrusters 95 lb\n40 run"
    let parsed = try parse(text: text)
    let path = parsed.warnings[0].path!
    XCTAssertEqual(text[Range(try parsed.program.span(path: path)!, in: text)!], "40 run")
    let mended = try parsed.program.replace(path: path, added: parse(text: "400m run").program)
    let stored = try mended.swap(path: [0, 0], name: "Row").toJson()
    XCTAssertEqual(try parseJson(text: stored).program.description, "(3)\n  Row\n  400m run\n")
  }

  func testATranslationIsCheckedAgainstItsText() throws {
    let translation = try Translation(text: "Thrice through, 9 min cap: ten burpees")
    XCTAssertNil(try translation.reply(reply: "(3) 10 burpees"))
    XCTAssert(translation.prompt().contains("lacks this amount"))
    let script = try translation.reply(reply: "(3) cap 9:00 10 burpees")
    XCTAssertEqual(script, "(3) cap 9:00\n  10 burpees\n")
  }

  func testAScriptHasLevelsAndPlans() throws {
    let parsed = try parse(text: "For time:\nRx: 30 Snatches 95/65lb\nScaled: 30 Snatches 65/45lb")
    let plan = try parsed.level(name: "scaled").program.plan(options: Options(division: .women))
    XCTAssertEqual(plan.sections[0].lines.last?.text, "30 Snatches at 45lb")
    XCTAssertEqual(try parsed.score(text: "4:10 scaled").score.level, "Scaled")
  }

  func testBadInputThrowsAndChangesNothing() throws {
    let run = try started("5 Dips")
    let saved = run.save()
    let nan = Load(amount: .nan, unit: .pounds)
    let calls: [String: () throws -> Any] = [
      "now": { try run.handle(input: .next, now: -1) },
      "reps": { try run.handle(input: .report(report: Report(reps: .min)), now: 1) },
      "limit": { try run.cues(limit: -1) },
      "amount": { try run.program().plan(options: Options(bodyweight: nan)) },
      "section": { try run.program().section(name: "cool-down") },
      "score": { try run.enterScore(text: "soon") },
      "cannot be opened": { try Runtime.restore(saved: String(repeating: "[", count: 100_000)) },
      "MiB": { try parse(text: String(repeating: "5 Dips\n", count: 200_000)) },
    ]
    for (words, call) in calls {
      XCTAssertThrowsError(try call()) {
        XCTAssert($0.localizedDescription.contains(words), "\($0)")
      }
    }
    XCTAssertEqual(run.save(), saved)
  }

  func testThreadsShareARun() throws {
    let run = try started("(1000) Pullups, Pushups")
    DispatchQueue.concurrentPerform(iterations: 800) { _ in
      _ = try? run.handle(input: .next, now: 1)
    }
    XCTAssertEqual(run.stepCount(), 801)
  }

  func testFitFilesAreData() throws {
    let workout = try parse(text: "(3) cap 9:00\n  5 Dips").program.toFit()
    XCTAssertEqual(workout.bytes[8..<12], Data(".FIT".utf8))
    XCTAssertEqual(workout.warnings.map(\.code), ["cap"])

    let run = try started("5 Dips")
    try run.handle(input: .next, now: 9000)
    XCTAssertThrowsError(try run.toFit())
    let settings = FitSettings(date: 1_773_473_400_000, utcOffsetSeconds: -3600)
    XCTAssertEqual(try run.toFit(settings: settings).warnings, [])
  }
}
