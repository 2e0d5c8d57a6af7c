import Basics
import Foundation
import Testing

/// What one parser says about one file, in the words of `Tests/Oracle/main.swift`.
struct ParsedFacts {
  var declarations: [String] = []
  var stories: [String] = []
  var providers: [String] = []
}

/// Runs the SwiftParser that ships in the toolchain, which a package cannot depend on.
enum Oracle {
  /// Where the toolchain keeps SwiftParser, if it has it.
  static let libraryFolder: String? = {
    guard let info = try? shell("swiftc -print-target-info", arguments: []),
      let resources = info.cut(atFirst: #""runtimeResourcePath": ""#)?.after.cut(atFirst: "\"")?.before
    else { return nil }
    let folder = "\(resources)/host"
    return FileManager.default.fileExists(atPath: "\(folder)/SwiftParser.swiftmodule") ? folder : nil
  }()

  /// The facts of the Swift files in `folder`, by file name. A file with a syntax error has no entry.
  static func facts(ofFilesIn folder: String) throws -> [String: ParsedFacts] {
    let script = """
      set -e; cd "$1"
      swiftc "$2" -I "$3" -L "$3" -lSwiftSyntax -lSwiftParser -Xlinker -rpath -Xlinker "$3" -o oracle
      ./oracle *.swift >facts.txt
      """
    try shell(script, arguments: [folder, "\(projectRoot)/Tests/Oracle/main.swift", try #require(libraryFolder)])
    var facts: [String: ParsedFacts] = [:]
    var file = ""
    for line in try String(contentsOfFile: "\(folder)/facts.txt", encoding: .utf8).pieces("\n") {
      let fact = try #require(line.cut(atFirst: " "))
      switch fact.before {
      case "file":
        file = fact.after
        facts[file] = ParsedFacts()
      case "declaration": facts[file]?.declarations.append(fact.after)
      case "story": facts[file]?.stories.append(fact.after)
      case "provider": facts[file]?.providers.append(fact.after)
      default: Issue.record("The oracle printed `\(line)`.")
      }
    }
    return facts
  }

  private struct ScriptFailure: Error {
    let output: String
  }

  @discardableResult
  private static func shell(_ script: String, arguments: [String]) throws -> String {
    let result = try Child(executable: "/bin/sh", ["-c", "exec 2>&1; " + script, "sh"] + arguments).finish()
    guard result.status == 0 else { throw ScriptFailure(output: result.output) }
    return result.output
  }
}
