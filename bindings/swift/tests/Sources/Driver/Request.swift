// Builds the package's values from a request.
import Wodloop

/// Any JSON object of a request, each of which has only some of these.
final class Request: Decodable {
  let call, text, saved, input, unit, division, name: String?
  let part, position, step, movement, reps, byMs: Int?
  let now, id, at, changeoverMs: Int64?
  let warningCuesMs: [Int64]?
  let amount, value: Double?
  let made, useNewLoopBehavior, halfwayCue, classClock: Bool?
  let choices: [Int]?
  let maxes: [String: Request]?
  let options, held, load, distance, bodyweight, loadStep: Request?

  var asLoad: Load {
    Load(amount: amount!, unit: pick(unit!, [.kilograms, .pounds, .unstated]))
  }

  var asLength: Length {
    Length(amount: amount!, unit: pick(unit!, [.meters, .kilometers, .miles, .feet]))
  }

  var asOptions: Options {
    Options(
      division: division.map { pick($0, [.men, .women]) },
      choices: choices ?? [],
      useNewLoopBehavior: useNewLoopBehavior ?? true,
      maxes: maxes?.mapValues(\.asLoad) ?? [:],
      bodyweight: bodyweight?.asLoad,
      unit: unit.map { pick($0, [.kilograms, .pounds]) },
      loadStep: loadStep?.asLoad,
      changeoverMs: changeoverMs,
      halfwayCue: halfwayCue ?? false,
      warningCuesMs: warningCuesMs ?? [],
      classClock: classClock ?? false
    )
  }

  var asReport: Report {
    Report(
      step: step, movement: movement, reps: reps, load: load?.asLoad, distance: distance?.asLength)
  }

  var asInput: Input {
    switch (input!, held) {
    case ("next_for", let held?): .nextFor(step: held.step!)
    case ("extend", let held?): .extend(byMs: held.byMs!)
    case ("report", let held?): .report(report: held.asReport)
    case ("metric", let held?): .metric(metric: Metric(name: held.name!, value: held.value!))
    case ("attempt", let held?):
      .attempt(attempt: Attempt(step: held.step, load: held.load!.asLoad, made: held.made!))
    case (let name, _): pick(name, presses)
    }
  }
}

private let presses: [Input] = [
  .start, .next, .tick, .pause, .resume, .finishRound, .stop, .abort, .undo, .penalty, .finishPart,
  .skipPart, .addRound, .dropRound, .back, .noteFinish,
]

private func pick<Case>(_ name: String, _ cases: [Case]) -> Case {
  cases.first { "\($0)".lowercased() == name.lowercased().filter(\.isLetter) }!
}
