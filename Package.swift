// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "stories-lsp",
  platforms: [.macOS(.v13)],
  products: [.executable(name: "stories-lsp", targets: ["stories-lsp"])],
  targets: [
    .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .systemLibrary(name: "CExpat", providers: [.apt(["libexpat1-dev"])]),
    .systemLibrary(name: "CPNG", pkgConfig: "libpng", providers: [.apt(["libpng-dev"]), .brew(["libpng"])]),
    .systemLibrary(name: "CCmark", pkgConfig: "libcmark", providers: [.apt(["libcmark-dev"]), .brew(["cmark"])]),
    .systemLibrary(name: "CZstd", pkgConfig: "libzstd", providers: [.apt(["libzstd-dev"]), .brew(["zstd"])]),
    .target(name: "PNGBridge", dependencies: ["CPNG"]),
    .target(name: "Pictures", dependencies: ["PNGBridge"]),
    .target(name: "Basics"),
    .target(name: "Incremental", dependencies: ["Basics"]),
    .target(name: "Threads"),
    .target(name: "Platform", dependencies: ["Basics", "Threads"]),
    .target(name: "ResultBundles", dependencies: ["Basics", "CZstd", "Platform"]),
    // Objective-C has a class `Protocol`, which breaks qualified names in a module of that name.
    .target(name: "StoryProtocol", dependencies: ["Basics"], path: "Sources/Protocol"),
    .target(name: "SwiftScan", dependencies: ["Basics"]),
    .target(name: "SourceModel", dependencies: ["Basics", "Incremental", "SwiftScan"]),
    .target(name: "StoryIndex", dependencies: ["Basics", "Incremental", "SourceModel", "SwiftScan", "Threads"]),
    .target(name: "Uses", dependencies: ["Basics", "Incremental", "SourceModel", "StoryIndex", "SwiftScan"]),
    .target(name: "Storyboards", dependencies: ["Basics", "CExpat", "Incremental", "SourceModel", "SwiftScan"]),
    .target(name: "Styles", dependencies: ["Basics", "Incremental", "SourceModel", "SwiftScan"]),
    .target(
      name: "StoryWorkspace",
      dependencies: [
        "Basics", "CYaml", "Incremental", "Pictures", "Platform", "ResultBundles", "SourceModel", "StoryIndex",
        "StoryProtocol", "Storyboards", "Styles", "SwiftScan", "Threads", "Uses",
      ], path: "Sources/Workspace"),
    .target(
      name: "StoryDaemon",
      dependencies: [
        "Basics", "Incremental", "Pictures", "Platform", "ResultBundles", "SourceModel", "StoryIndex", "StoryProtocol",
        "StoryWorkspace", "Storyboards", "Styles", "SwiftScan", "Threads", "Uses",
      ]),
    .plugin(name: "EmbedAssets", capability: .buildTool()),
    .target(
      name: "Site",
      dependencies: ["Basics", "CCmark", "Pictures", "Platform", "StoryProtocol", "SwiftScan", "Threads"],
      exclude: ["Assets"], plugins: ["EmbedAssets"]),
    .target(name: "CodeGen", dependencies: ["Basics", "StoryProtocol", "SwiftScan"]),
    .executableTarget(
      name: "stories-lsp",
      dependencies: ["Basics", "CodeGen", "Pictures", "Platform", "Site", "StoryDaemon", "StoryProtocol", "SwiftScan"]),
    .testTarget(name: "StoriesTests", dependencies: ["stories-lsp"], exclude: ["Styles/cases.json"]),
  ],
  swiftLanguageModes: [.v6]
)
