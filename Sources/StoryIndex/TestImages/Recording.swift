import Basics

/// An image with the test that writes it. A class, since it is sorted into several lists.
final class Recording {
  let image: Image
  /// More than one where two types of a file, or two `#if` branches, share a test's name.
  let tests: [Test]
  let basis: TestNames.Basis
  /// What a helper added to the test's name, such as a device.
  let decoration: String
  /// The library's counter, or the name that the assertion gave.
  let identifier: String

  init(image: Image, tests: [Test], basis: TestNames.Basis, decoration: String, identifier: String = "") {
    self.image = image
    self.tests = tests
    self.basis = basis
    self.decoration = decoration
    self.identifier = identifier
  }

  /// All of the image's name that is not the test's. The counter's first value is not worth naming.
  var variant: String {
    let name = identifier == "1" ? "" : identifier
    return decoration.isEmpty || name.isEmpty ? decoration + name : decoration + "." + name
  }
}

/// The images of one folder, each with its test where the names tell.
struct FolderRecordings {
  let names: TestNames
  private(set) var all: [Recording] = []
  private var byImage: [WorkspacePath: Recording] = [:]

  init(_ images: [Image], in folder: TestFolder, names: TestNames, shadowsLibrary: Bool) {
    self.names = names
    if let tests = folder.levels.lazy.map(names.tests(namedLike:)).first(where: { !$0.isEmpty }) {
      all = images.map { Recording(image: $0, tests: tests, basis: .function, decoration: $0.name) }
    } else {
      match(images, in: folder, shadowsLibrary: shadowsLibrary)
    }
    byImage = Dictionary(all.map { ($0.image.path, $0) }) { _, last in last }
  }

  subscript(imagePath: WorkspacePath) -> Recording? { byImage[imagePath] }

  private mutating func match(_ images: [Image], in folder: TestFolder, shadowsLibrary: Bool) {
    var doubtful: [Recording] = []
    for image in images {
      guard let match = names.match(image) else {
        guard let match = names.matchAfterDot(image) else { continue }
        all.append(Recording(image: image, tests: match.tests, basis: .function, decoration: Self.trimmed(match.after)))
        continue
      }
      // Outside a snapshot folder, a picture may be a test's input that merely shares a word with it.
      guard folder.root != nil || match.basis == .function && match.tests[0].function.mayRecord else { continue }
      // A unit test in another module may have the name of a snapshot test that is gone.
      guard folder.isBesideItsFile || folder.typeName != nil || match.tests[0].function.mayRecord else { continue }
      let decoration = Variants.joined(Self.trimmed(match.before), Self.trimmed(match.after))
      let recording = Recording(
        image: image, tests: match.tests, basis: match.basis, decoration: decoration, identifier: image.identifier)
      if Self.mayBeAnotherTests(match, decoration: decoration) {
        doubtful.append(recording)
      } else {
        all.append(recording)
      }
    }
    all += believable(doubtful, shadowsLibrary: shadowsLibrary)
  }

  /// `testTag_dark` may be `testTag` with a suffix, or a test of that name which is gone. `testTag-dark` cannot be.
  private static func mayBeAnotherTests(_ match: TestNames.Match, decoration: String) -> Bool {
    let function = match.tests[0].function
    guard !decoration.isEmpty else { return false }
    if match.basis == .givenName { return function.role == .xcTest && function.givenNames.isEmpty }
    return function.role == .swiftTesting || match.after.hasPrefix("_") || match.before.hasSuffix("_")
  }

  private func believable(_ doubtful: [Recording], shadowsLibrary: Bool) -> [Recording] {
    guard !doubtful.isEmpty else { return [] }
    let undecorated = Set(all.filter(\.decoration.isEmpty).map { $0.tests[0] })
    let users = Dictionary(grouping: doubtful, by: \.decoration).mapValues { Set($0.map { $0.tests[0] }) }
    return doubtful.filter { recording in
      let test = recording.tests[0]
      if test.function.namesImagesPlainly, !shadowsLibrary { return false }
      let isShared = users[recording.decoration, default: []].count > 1
      return isShared || !undecorated.contains(test) || test.function.addsToItsName
    }
  }

  private static func trimmed(_ text: String) -> String {
    guard !text.isEmpty else { return text }
    let isSeparator = { (character: Character) in "-_. ".contains(character) }
    var rest = text.drop(while: isSeparator)
    while let last = rest.last, isSeparator(last) { rest.removeLast() }
    return String(rest)
  }
}

extension TestFunction {
  /// It calls the library itself and nothing else, so the names of its images are the library's own.
  var namesImagesPlainly: Bool {
    !assertions.isEmpty && !callsHelpers
      && assertions.allSatisfy { $0.testName != .computed && $0.testName != .decoratedFunction }
  }

  /// Whether a literal that it passes to the library or to a helper is in the image's name.
  func passesName(of image: Image) -> Bool {
    let named = assertions.flatMap(\.outputs).compactMap { $0.name?.pattern(for: nil) }
    let words = "-\(Sanitizer.words(image.name))-"
    return (named + givenNames).compactMap(\.exact).map(Sanitizer.words).contains {
      !$0.isEmpty && words.includes("-\($0)-")
    }
  }

  /// Something in it suggests that its images have more in their names than its own.
  fileprivate var addsToItsName: Bool {
    !givenNames.isEmpty || assertions.count > 1
      || assertions.contains { $0.helper?.takesName == true || $0.testName == .decoratedFunction || !$0.isCertain }
  }
}
