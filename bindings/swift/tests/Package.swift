// swift-tools-version: 6.0
// An app that uses the package. test.sh copies both, and takes Host from the README.
import PackageDescription

let package = Package(
  name: "App",
  dependencies: [.package(path: "../Wodloop")],
  targets: ["Bench", "Driver", "Host"].map {
    .executableTarget(name: $0, dependencies: ["Wodloop"])
  }
    + [.testTarget(name: "ApiTests", dependencies: ["Wodloop"])]
)
