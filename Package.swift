// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "stories-lsp",
  platforms: [.macOS(.v13)],
  products: [.executable(name: "stories-lsp", targets: ["stories-lsp"])],
  targets: [
    .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .systemLibrary(name: "CExpat", providers: [.apt(["libexpat1-dev"])]),
    .systemLibrary(name: "CLinux"),
    .target(name: "Basics"),
    // Objective-C has a class `Protocol`, which breaks qualified names in a module of that name.
    .target(name: "StoryProtocol", path: "Sources/Protocol"),
    .target(name: "SwiftScan", dependencies: ["Basics"]),
    .target(name: "StoryIndex", dependencies: ["Basics", "CExpat", "SwiftScan"]),
    .target(
      name: "StoryDaemon", dependencies: ["Basics", "CLinux", "CYaml", "StoryIndex", "StoryProtocol", "SwiftScan"]),
    .executableTarget(
      name: "stories-lsp", dependencies: ["Basics", "StoryDaemon", "StoryProtocol", "SwiftScan"],
      exclude: ["Catalog/tsconfig.json"],
      resources: [.embedInCode("Catalog/Assets/catalog.css"), .embedInCode("Catalog/Assets/catalog.js")]),
    .testTarget(name: "StoriesTests", dependencies: ["stories-lsp"], exclude: ["Styles/cases.json"]),
  ],
  swiftLanguageModes: [.v6]
)
