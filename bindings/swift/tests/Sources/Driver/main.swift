// Serves bindings/conformance, whose conftest.py describes the exchange.
import Foundation
import Wodloop

func reflect(_ value: Any) -> Any {
  let mirror = Mirror(reflecting: value)
  switch mirror.displayStyle {
  case .optional: return mirror.children.first.map { reflect($0.value) } ?? NSNull()
  case .collection: return mirror.children.map { reflect($0.value) }
  case .dictionary: return (value as! [String: Any]).mapValues(reflect)
  case .struct, .tuple:
    return Dictionary(uniqueKeysWithValues: mirror.children.map { ($0.label!, reflect($0.value)) })
  case .enum:
    guard let (name, held) = mirror.children.first else { return ["case": "\(value)"] }
    return (reflect(held) as! [String: Any]).merging(["case": name!]) { first, _ in first }
  default: return value
  }
}

struct Driver {
  var parsed: Parsed!
  var run: Runtime!
  var typed: [TypedScore] = []

  mutating func reply(to request: Request) throws -> Any {
    switch request.call! {
    case "parse":
      (parsed, typed) = (try parse(text: request.text!), [])
      let readsBack = try parse(text: "\(parsed.program)").program == parsed.program
      return ["warnings": parsed.warnings.map(\.code), "readsBack": readsBack]
    case "create": run = try Runtime(program: parsed.program, options: request.options!.asOptions)
    case "save": return ["saved": run.save()]
    case "restore": run = try Runtime.restore(saved: request.saved!)
    case "handle": return try run.handle(input: request.asInput, now: request.now!)
    case "merge":
      let shared = SharedInput(id: request.id!, atMs: request.at!, input: request.asInput)
      return try run.merge(shared: shared, now: request.now!)
    case "answer":
      let question = run.questions().filter { !$0.optional }[request.position!]
      try run.answer(question: question, text: request.text!)
    case "reopen": return ["reopened": try run.reopen(now: request.now!)]
    case "enter": return try run.enterScore(text: request.text!, part: request.part)
    case "observe": return try observe()
    case "score":
      let options = request.options!.asOptions
      typed.append(try parsed.score(text: request.text!, part: request.part, options: options))
      return typed.last!
    case "places": return ["places": try places(scores: typed.map(\.score))]
    default: fatalError("no call is \(request.call!)")
    }
    return [String: Any]()
  }

  func observe() throws -> [String: Any] {
    [
      "status": run.status(),
      "view": run.view(),
      "board": run.board(),
      "controls": run.controls(),
      "questions": run.questions(),
      "steps": try run.steps(),
      "records": try run.records(),
      "cues": try run.cues(limit: 32),
      "nextDeadline": run.nextDeadline() as Any,
      "scores": run.scores(),
      "totals": run.totals(),
    ]
  }
}

var driver = Driver()
let decoder = JSONDecoder()
decoder.keyDecodingStrategy = .convertFromSnakeCase
while let line = readLine() {
  let reply: Any
  do {
    reply = try driver.reply(to: decoder.decode(Request.self, from: Data(line.utf8)))
  } catch WodloopError.score(_, let code, _) {
    reply = ["refused": code]
  } catch WodloopError.incomparable {
    reply = ["incomparable": true]
  }
  FileHandle.standardOutput.write(try JSONSerialization.data(withJSONObject: reflect(reply)) + [10])
}
