import Basics

/// A test as Xcode and its tools print it: `-[ShopTests.TagTests testSoldOut]`, `TagTests.testSoldOut()` or
/// `ShopTests/TagTests/testSoldOut`.
struct PrintedTestName {
  let type: String?
  let function: String

  init?(_ text: String) {
    // The whole line of a log may be given.
    let bracketed = text.cut(atFirst: "-[")?.after.cut(atFirst: "]")?.before
    let quoted = text.cut(atFirst: "'")?.after.cut(atFirst: "'")?.before
    let name = bracketed?.replacingAll(" ", with: ".") ?? quoted ?? text.trimmed
    let withoutArguments = name.cut(atFirst: "(")?.before ?? name
    let parts = withoutArguments.replacingAll("/", with: ".").pieces(".")
    guard let last = parts.last else { return nil }
    // Objective-C sees a test that throws or awaits under a longer name.
    function = last.dropping("AndReturnError:", "WithCompletionHandler:")
    type = parts.dropLast().last
  }

  /// `fullName` is `TagTests/testSoldOut`.
  func names(_ fullName: String) -> Bool {
    let parts = fullName.cut(atLast: "/")
    guard (parts?.after ?? fullName) == function else { return false }
    return type == nil || type == parts?.before.lastName
  }
}
