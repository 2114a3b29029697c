// Prints the figures of docs/performance.md.
import Foundation
import Wodloop

let calls: Int64 = 2000

func report(_ name: String, _ work: () throws -> Void) rethrows {
  let warm = try (0..<30).map { _ in try ContinuousClock().measure(work) }.dropFirst(10).sorted()
  print("\(name):", String(format: "%.1f µs", warm[10] / calls / .microseconds(1)))
}

let program = try parse(text: "(1000) Pullups, Pushups").program
try report("next") {
  let run = try Runtime(program: program)
  try run.handle(input: .start, now: 0)
  for press in 1...calls { try run.handle(input: .next, now: press * 1000) }
}
try report("parse") {
  for _ in 1...calls { _ = try parse(text: "(21-15-9) Thrusters 95lb, Pullups") }
}
