// swift-tools-version: 5.9
// The manifest of dist/Wodloop, whose other files build.sh writes.
import PackageDescription

let package = Package(
  name: "Wodloop",
  products: [.library(name: "Wodloop", targets: ["Wodloop"])],
  targets: [
    .systemLibrary(name: "WodloopFFI"),
    .target(
      name: "Wodloop",
      dependencies: ["WodloopFFI"],
      linkerSettings: [
        .linkedLibrary("wodloop_native"),
        .unsafeFlags(["-L", Context.packageDirectory + "/lib"]),
      ]
    ),
  ]
)
