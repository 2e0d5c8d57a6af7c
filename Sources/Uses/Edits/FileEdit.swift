import Basics
import SourceModel
import StoryIndex

/// What a change to one file can mean for pictures. It is found from the file's two versions, on any thread.
package struct FileEdit: Sendable {
  enum Effect: Sendable {
    /// Swift or a nib, with its earlier declarations. The graph has today's.
    case code(old: SymbolFacts?, exists: Bool)
    case resources([Resource])
    /// It cannot be traced, for a reason that can follow the file's path and a colon.
    case everything(String)

    static let none = Effect.resources([])
  }

  private static let dependencyFiles: Set = [
    "Package.swift", "Package.resolved", "Podfile", "Podfile.lock", "Cartfile", "Cartfile.resolved", "Project.swift",
  ]
  private static let dependencyFolders = ["Pods", "Carthage", "node_modules", "ProjectDescriptionHelpers"]
  private static let unreadCode: Set = [
    "m", "mm", "h", "hpp", "c", "cc", "cpp", "metal", "modulemap", "stencil", "swifttemplate", "gyb", "kt", "rs", "a",
    "dylib", "podspec",
  ]
  private static let fonts: Set = ["ttf", "otf", "ttc", "woff", "woff2"]
  private static let tooling: Set = [
    "", "md", "markdown", "yml", "yaml", "sh", "rb", "py", "toml", "lock", "entitlements", "xcprivacy",
    "xcworkspacedata", "xcsettings", "log", "env", "properties", "cfg", "ini", "mk", "gemspec", "xcfilelist",
  ]
  private static let toolingFolders: Set = [
    "docs", "doc", "documentation", "fastlane", "scripts", "ci_scripts", "tools", "xcshareddata", "xcuserdata",
  ]

  package let path: WorkspacePath
  let effect: Effect
  /// Of Swift, to show what was edited.
  private(set) var oldText: [UInt8]?

  /// A version is nil where there is no file. `hasEnglish` says that an `en.lproj` lies beside the file's own folder;
  /// without one, the file's language may be the one that every test gets.
  package init(at path: WorkspacePath, old: [UInt8]?, new: [UInt8]?, hasEnglish: Bool = false) {
    self.path = path
    let language = hasEnglish ? path.parentFolder.fileName.withoutSuffix(".lproj") : nil
    effect = Self.effect(at: path, old: old, new: new, language: language)
    if path.fileExtension == "swift" { oldText = old.flatMap(decodedText) }
  }

  package init(at path: WorkspacePath, untraceableBecause reason: String) {
    self.path = path
    effect = .everything(reason)
  }

  package var editsCode: Bool {
    if case .resources(let resources) = effect { !resources.isEmpty } else { true }
  }

  /// Whether its name says all, so that its content need not be read.
  package static func isSnapshot(_ path: WorkspacePath) -> Bool {
    SnapshotRoot.containsForSure(path) && path.fileExtension != "swift"
  }

  /// Whether more matters of its two versions than that they differ.
  package static func needsContent(at path: WorkspacePath) -> Bool {
    !isImageName(path.fileName) && !["pdf", "svg", "json", "mp4", "mov", "gif", "zip"].contains(path.fileExtension)
  }

  private static func effect(at path: WorkspacePath, old: [UInt8]?, new: [UInt8]?, language: String?) -> Effect {
    let kind = path.fileExtension.lowercased()
    let names = path.names
    let texts = (old: old.flatMap(decodedText), new: new.flatMap(decodedText))
    if isSnapshot(path) { return .none }
    // The graph may have an unsaved version, which differs where the saved one does not.
    let isCode = ["swift", "xib", "storyboard"].contains(kind)
    let isDependency = dependencyFiles.contains(path.fileName) || path.fileName.hasPrefix("Package@swift")
    if old == new, !isCode || isDependency { return .none }
    if isDependency || names.contains(where: { dependencyFolders.contains($0) || $0.hasSuffix("framework") }) {
      return .everything("dependencies may have changed")
    }
    if let settings = BuildSettings.effect(at: path, old: texts.old ?? [], new: texts.new ?? []) { return settings }
    if names.contains(where: { $0.hasPrefix(".") }) { return .none }
    if isCode {
      let document = texts.old.map { Document(uri: "", bytes: $0, isSwift: kind == "swift", unit: .utf8) }
      return .code(old: document.flatMap { SymbolFacts.extract(at: path, from: $0) }, exists: new != nil)
    }
    let isEdited = old != nil && new != nil
    if let asset = Assets.effect(at: path, isEdited: isEdited) { return asset }
    if let keys = KeyedFiles.effect(at: path, old: old, new: new, language: language) { return keys }
    if fonts.contains(kind) { return .everything("any text may be set in this font") }
    if unreadCode.contains(kind) { return .everything("this kind of code is not read") }
    let isInTools = names.dropLast().contains { toolingFolders.contains($0.lowercased()) || $0.hasSuffix(".docc") }
    let isHarmless = tooling.contains(kind) || isInTools || path.parentFolder.isRoot
    // A data model or a bundle is loaded by the name of its folder.
    let loaded = names.dropLast().first { $0.hasSuffix(".xcdatamodeld") || $0.hasSuffix(".bundle") }
    let files = [path.fileName, loaded].compactMap { $0 }
    return .resources(files.map { Resource(file: $0, mustBeNamed: isEdited && !isHarmless && $0 == files.last) })
  }
}
