// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "stories-lsp",
  platforms: [.macOS(.v13)],
  products: [],
  targets: [
    .target(name: "Basics"),
    // Objective-C has a class `Protocol`, which breaks qualified names in a module of that name.
    .target(name: "StoryProtocol", path: "Sources/Protocol"),
    .target(name: "SwiftScan", dependencies: ["Basics"]),
  ],
  swiftLanguageModes: [.v6]
)
