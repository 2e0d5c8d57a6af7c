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
    .target(name: "PNGBridge", dependencies: ["CPNG"]),
    .target(name: "Pictures", dependencies: ["PNGBridge"]),
    .target(name: "Basics"),
    .target(name: "Platform", dependencies: ["Basics"]),
    // Objective-C has a class `Protocol`, which breaks qualified names in a module of that name.
    .target(name: "StoryProtocol", path: "Sources/Protocol"),
    .target(name: "SwiftScan", dependencies: ["Basics"]),
    .target(name: "SourceModel", dependencies: ["Basics", "SwiftScan"]),
    .target(name: "StoryIndex", dependencies: ["Basics", "SourceModel", "SwiftScan"]),
    .target(name: "Storyboards", dependencies: ["Basics", "CExpat", "SourceModel", "SwiftScan"]),
    .target(name: "Styles", dependencies: ["Basics", "SourceModel", "SwiftScan"]),
    .target(
      name: "StoryWorkspace",
      dependencies: [
        "Basics", "CYaml", "Pictures", "Platform", "SourceModel", "StoryIndex", "StoryProtocol", "Storyboards",
        "Styles",
        "SwiftScan",
      ], path: "Sources/Workspace"),
    .target(
      name: "StoryDaemon",
      dependencies: [
        "Basics", "Pictures", "Platform", "SourceModel", "StoryIndex", "StoryProtocol", "StoryWorkspace", "Storyboards",
        "Styles",
        "SwiftScan",
      ]),
    .executableTarget(
      name: "stories-lsp",
      dependencies: [
        "Basics", "Platform", "SourceModel", "StoryDaemon", "StoryProtocol", "StoryWorkspace", "SwiftScan",
      ],
      exclude: ["Catalog/tsconfig.json", "Review/tsconfig.json", "Review/Assets/review.d.ts"],
      resources: [
        .embedInCode("Catalog/Assets/catalog.css"),
        .embedInCode("Catalog/Assets/catalog.js"),
        .embedInCode("Review/Assets/base.css"),
        .embedInCode("Review/Assets/changes.js"),
        .embedInCode("Review/Assets/details.js"),
        .embedInCode("Review/Assets/dom.js"),
        .embedInCode("Review/Assets/keys.js"),
        .embedInCode("Review/Assets/main.css"),
        .embedInCode("Review/Assets/modes.js"),
        .embedInCode("Review/Assets/overview.css"),
        .embedInCode("Review/Assets/overview.js"),
        .embedInCode("Review/Assets/pictures.js"),
        .embedInCode("Review/Assets/sidebar.css"),
        .embedInCode("Review/Assets/sidebar.js"),
        .embedInCode("Review/Assets/snippet.js"),
        .embedInCode("Review/Assets/stage.css"),
        .embedInCode("Review/Assets/stage.js"),
        .embedInCode("Review/Assets/story.css"),
        .embedInCode("Review/Assets/verdicts.js"),
        .embedInCode("Review/Assets/viewer.js"),
        .embedInCode("Review/Assets/wording.js"),
        .embedInCode("Review/Assets/zoom.js"),
        .embedInCode("Review/Page/report.css"),
        .embedInCode("Review/Page/report.js"),
      ]),
    .testTarget(name: "StoriesTests", dependencies: ["stories-lsp"], exclude: ["Styles/cases.json"]),
  ],
  swiftLanguageModes: [.v6]
)
