import Basics

/// The files that say how the tests are built and run. They are compared as sets of lines.
///
/// Adding a file touches a project too, so only some lines count.
enum BuildSettings {
  private static let versionKeys = [
    "MARKETING_VERSION": "CFBundleShortVersionString", "CURRENT_PROJECT_VERSION": "CFBundleVersion",
  ]
  /// The settings that start so change no picture. Any other may.
  private static let harmlessSettings = [
    "CODE_SIGN", "PROVISIONING", "DEVELOPMENT_TEAM", "CLANG_WARN", "GCC_WARN", "CLANG_ANALYZER", "LD_RUNPATH", "DYLIB_",
    "SWIFT_TREAT_WARNINGS", "SWIFT_STRICT_CONCURRENCY", "SWIFT_EMIT", "DEBUG_INFORMATION", "ENABLE_USER_SCRIPT",
    "INFOPLIST_KEY_NS", "INFOPLIST_FILE", "PRODUCT_BUNDLE_IDENTIFIER", "SKIP_INSTALL", "VERSIONING_SYSTEM",
  ]
  private static let xcodeSettings = ["SWIFT_", "OTHER_", "GCC_", "_TARGET", "ASSETCATALOG_", "INFOPLIST_", "SDKROOT"]
  /// What pins a package, or sets a platform or a language, in a project or in its generator's file.
  private static let projectKeys: Set = [
    "version", "minimumVersion", "exactVersion", "majorVersion", "minorVersion", "from", "revision", "branch",
    "repositoryURL", "deploymentTarget", "iOS", "developmentRegion", "developmentLanguage",
  ]
  private static let schemeWords = ["language", "region", "key =", "value =", "argument", "appearance"]
  private static let toolchainWords = [
    "xcode_", "xcode-version", "xcode-select", "xcode:", "xcodes", "xcversion", "macos-", "iphone", "ipad", "os=",
  ]
  private static let scripts: Set = ["yml", "yaml", "sh", "rb", "env", ""]

  /// Nil for a file that says nothing of the build.
  static func effect(at path: WorkspacePath, old: [UInt8], new: [UInt8]) -> FileEdit.Effect? {
    let kind = path.fileExtension
    let changed = { changedLines(old, new) }
    if kind == "xctestplan" { return .everything("a test plan sets the language, the region and the environment") }
    if path.fileName == ".xcode-version" { return .everything("the version of Xcode has changed") }
    if path.fileName == ".prefire.yml" { return .everything("Prefire's settings bear on all its tests") }
    if kind == "pbxproj" || kind == "xcconfig" || ["project.yml", "target.yml"].contains(path.fileName) {
      return effect(ofSettings: changed())
    }
    if kind == "xcscheme" {
      guard !old.isEmpty, !new.isEmpty, let line = first(of: changed(), having: schemeWords) else {
        return FileEdit.Effect.none
      }
      return .everything("the scheme may run the tests differently: \(line)")
    }
    guard scripts.contains(kind), !old.isEmpty, !new.isEmpty, let line = first(of: changed(), having: toolchainWords)
    else { return nil }
    return .everything("Xcode or the simulator may have changed: \(line)")
  }

  private static func effect(ofSettings lines: [String]) -> FileEdit.Effect {
    var resources: [Resource] = []
    for line in lines {
      let key = String(line.drop { $0 == "\"" }.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
      if let infoKey = versionKeys[key] {
        var version = Resource(infoKey)
        version.spellings.append("k\(infoKey)Key")
        resources.append(version)
      } else if projectKeys.contains(key) || isBuildSetting(key) && xcodeSettings.contains(where: key.includes) {
        return .everything("`\(key)` may change how everything is built")
      } else if isBuildSetting(key) {
        // A team's own setting reaches code through `Info.plist`, mostly under the same name.
        resources.append(Resource(key, mustBeNamed: true))
      }
    }
    return .resources(resources)
  }

  /// An object's id is in capitals too, but has no underscore.
  private static func isBuildSetting(_ key: String) -> Bool {
    guard key.first?.isUppercase == true, key.prefix(while: { $0 != "_" }).allSatisfy(\.isUppercase),
      key.includes("_") || key == "SDKROOT"
    else { return false }
    return !harmlessSettings.contains(where: key.hasPrefix)
  }

  private static func first(of lines: [String], having words: [String]) -> String? {
    lines.first { !$0.hasPrefix("#") && words.contains(where: $0.lowercased().includes) }
  }

  /// The lines that went, and those that are new. A line that only occurs more often is a new target's.
  private static func changedLines(_ old: [UInt8], _ new: [UInt8]) -> [String] {
    func counts(_ bytes: [UInt8]) -> [String: Int] {
      String(utf8: bytes).lines.map(\.trimmed).occurrences
    }
    let before = counts(old)
    let after = counts(new)
    let fewer = before.filter { $0.value > after[$0.key] ?? 0 }.keys
    return (fewer + after.keys.filter { before[$0] == nil }).sorted()
  }
}
