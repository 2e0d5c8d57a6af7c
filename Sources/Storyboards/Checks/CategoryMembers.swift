import Basics
import SourceModel

/// The outlets and actions that categories of Objective-C add. A category may extend any class, also from a pod.
struct CategoryMembers {
  /// Every word on a line that declares one.
  private var words: Set<String> = []

  init(_ workspace: some UnindexedFiles) {
    for path in workspace.unindexedCode() where ["h", "m", "mm"].contains(path.fileExtension) {
      guard let bytes = workspace.bytes(ofFile: path) else { continue }
      let text = String(utf8: bytes)
      if Self.declaresConnection(text) { add(text) }
    }
  }

  func mayHave(_ member: ClassMember) -> Bool {
    switch member {
    case .property(let name): words.contains(name)
    case .selector(let name): words.contains(name.cut(atFirst: ":")?.before ?? name)
    }
  }

  private mutating func add(_ text: String) {
    var isInCategory = false
    for line in text.lines {
      if line.hasPrefix("@interface") || line.hasPrefix("@implementation") {
        // Empty parentheses continue a class's own declaration.
        isInCategory = line.includes("(") && !line.includes("()")
      }
      guard isInCategory, Self.declaresConnection(line) else { continue }
      for word in line.split(whereSeparator: { !$0.isLetter && !$0.isNumber && $0 != "_" }) {
        words.insert(String(word))
      }
    }
  }

  private static func declaresConnection(_ text: String) -> Bool {
    text.includes("IBOutlet") || text.includes("IBAction")
  }
}
