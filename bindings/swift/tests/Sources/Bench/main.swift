// Swift's driver for benches/interfaces/table.py.
import Foundation
import Wodloop

func features(_ size: String) throws {
  let (start, pace): (Int64, Int64) = (1_800_000_000_000, 20_000)
  func report<T>(_ feature: String, per units: Int64 = 1, _ work: () throws -> T) rethrows {
    let clock = ContinuousClock()
    let (begun, tries) = (clock.now, 3)
    var times: [Duration] = []
    while times.count < tries || clock.now - begun < .milliseconds(300) {
      times.append(try clock.measure { _ = try work() })
    }
    print(size, feature, times.min()! / units / .microseconds(1))
  }
  func read(_ kind: String) throws -> String {
    let folder = ProcessInfo.processInfo.environment["INPUTS"]!
    return try String(contentsOfFile: "\(folder)/\(size).\(kind)", encoding: .utf8)
  }
  let (text, typed) = (try read("wod"), try read("scores").components(separatedBy: "\n"))
  let program = try parse(text: text).program
  let run = try Runtime(program: program)
  var presses: Int64 = 0
  while run.status() != .finished {
    try run.handle(input: .next, now: start + presses * pace)
    presses += 1
  }
  func play<T>(_ send: (Runtime, Int64, Int64) throws -> T) throws {
    let own = try Runtime(program: program)
    for number in 0..<presses { _ = try send(own, number, start + number * pace) }
  }
  let (saved, scores) = (run.save(), try typed.map { try program.score(text: $0).score })

  try report("parse") { try parse(text: text) }
  report("print") { program.description }
  try report("plan") { try program.plan() }
  try report("press", per: presses) { try play { try $0.handle(input: .next, now: $2) } }
  try report("screen", per: presses) {
    try play { (try $0.handle(input: .next, now: $2), $0.view(), $0.board()) }
  }
  report("questions") { run.questions() }
  report("scores") { run.scores() }
  try report("typed") { try program.score(text: typed[0]) }
  try report("places") { try places(scores: scores) }
  try report("history") { (try run.steps(), try run.records()) }
  report("save") { run.save() }
  try report("restore") { try Runtime.restore(saved: saved) }
  try report("merge", per: presses) {
    try play { try $0.merge(shared: SharedInput(id: $1, atMs: $2, input: .next), now: $2) }
  }
  try report("export") { try run.toFit() }
}

try ["small", "large"].forEach(features)
