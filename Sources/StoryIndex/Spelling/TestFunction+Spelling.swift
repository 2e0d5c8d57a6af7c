import Basics

/// The names that the libraries make of a test's.
enum TestNameForm: String, CaseIterable {
  /// swift-snapshot-testing sanitises `#function`.
  case function
  /// iOSSnapshotTestCase takes the Objective-C selector.
  case selector
  /// Nimble-Snapshots takes Quick's name of the example, which Quick 7 no longer encodes. From 9.9 on, it leaves one
  /// `_` between words.
  case encodedLabels, collapsedEncodedLabels, plainLabels, collapsedPlainLabels
  /// Teams' own writers use these.
  case signature, name, withoutTest, smallWithoutTest
}

extension Assertion {
  /// What swift-snapshot-testing puts before the dot, if that is a literal `testName:`.
  var literalName: String? {
    guard case .literal(let text) = testName else { return nil }
    return Sanitizer.snapshotTesting(text)
  }
}

extension TestFunction {
  /// The forms that its library may write, the likeliest for this image first. Several can be the same today, and
  /// differ after a rename.
  func forms(likeliestFor image: Image?) -> [TestNameForm] {
    guard role == .quickExample else {
      let libraries: [TestNameForm] =
        image?.identifier.isEmpty == true ? [.selector, .function] : [.function, .selector]
      return [.signature] + libraries + [.name]
    }
    let encoded: [TestNameForm] = [.encodedLabels, .collapsedEncodedLabels]
    let plain: [TestNameForm] = [.plainLabels, .collapsedPlainLabels]
    return (isInClassSpec ? plain + encoded : encoded + plain) + [.selector, .function]
  }

  func name(in form: TestNameForm) -> String {
    switch form {
    case .function: Sanitizer.snapshotTesting(signature)
    case .selector: Sanitizer.snapshotTestCase(selector ?? name)
    case .encodedLabels: Sanitizer.nimble(name, collapsing: false)
    case .collapsedEncodedLabels: Sanitizer.nimble(name, collapsing: true)
    case .plainLabels: Sanitizer.nimble(name.filter { !"[]+-".contains($0) }, collapsing: false)
    case .collapsedPlainLabels: Sanitizer.nimble(name.filter { !"[]+-".contains($0) }, collapsing: true)
    case .signature: name + "(" + (signature.cut(atFirst: "(")?.after ?? ")")
    case .name: name
    case .withoutTest: role == .xcTest ? String((name.withoutPrefix("test") ?? name).drop { $0 == "_" }) : name
    case .smallWithoutTest: self.name(in: .withoutTest).firstLowercased
    }
  }

  /// Whether the image is named by a text in the test, which a rename leaves as it is.
  func spellsOutName(of image: Image) -> Bool {
    let written = Sanitizer.words(image.testName)
    let isLiteral = assertions.contains { assertion in
      guard case .literal(let text) = assertion.testName else { return false }
      return Sanitizer.words(text) == written
    }
    let hasOwnName = forms(likeliestFor: image).contains { image.stem.cut(aroundWord: name(in: $0)) != nil }
    guard !isLiteral, !hasOwnName else { return isLiteral }
    return givenNames.contains { !$0.start.isEmpty && written.hasPrefix(Sanitizer.words($0.start)) }
  }
}
