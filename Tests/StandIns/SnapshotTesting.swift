import UIKit

public struct Snapshotting<Value> {}

extension Snapshotting where Value == UIView {
  public static func image(size: CGSize? = nil) -> Snapshotting { Snapshotting() }
}

/// Prints the image that the library would look for, and what the view shows.
@MainActor public func assertSnapshot<Value: UIView>(
  of value: @autoclosure () -> Value, as snapshotting: Snapshotting<Value>, named name: String? = nil,
  file: String = #filePath, testName: String = #function, line: UInt = #line
) {
  let clean = { (text: String) in text.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.joined(separator: "-") }
  let folder = URL(fileURLWithPath: file).deletingPathExtension().lastPathComponent
  print("__Snapshots__/\(folder)/\(clean(testName)).\(clean(name ?? "1")).png\t\(value().shownText)")
}
