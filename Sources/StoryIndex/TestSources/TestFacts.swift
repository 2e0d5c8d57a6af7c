import Basics

/// What one file says of its tests: how they name their images, and which stories they render.
struct TestFacts: Equatable, Sendable {
  var functions: [TestFunction] = []
  var types: [TestType] = []
  /// The names of tests that stand in comments.
  var commentedOutTests: [String] = []
  /// The label of every Quick example by itself, shared ones included.
  var exampleLabels: [String] = []
  /// The names in the literals of a file that chooses where its images go. Any may be a folder.
  var folderNames: Set<String> = []
  /// It sets `folderName`, or passes `snapshotDirectory:`.
  var choosesFolders = false
  /// It does so beside `type(of: view)`, so a folder may be named after what a test draws.
  var namesFoldersAfterValues = false
  /// The file's short string literals, as they are written.
  var shortLiterals: Set<String> = []
  /// A macro, a suite built at run time, or a helper between Quick's examples may add tests that cannot be seen.
  var hasHiddenTests = false
  /// Emerge's tests narrow which previews they export.
  var filtersPreviews = false
  /// It sets iOSSnapshotTestCase's `fileNameOptions` once, with `.screenScale`.
  var asksForScale = false

  var isEmpty: Bool { functions.isEmpty && types.isEmpty && commentedOutTests.isEmpty }
}

/// A type or an extension in a file of tests.
struct TestType: Equatable, Sendable {
  let name: String
  let isExtension: Bool
  /// Its superclass and protocols, whose tests it may run too.
  let parents: [String]
  /// The `…Stories` types that it mentions.
  let storyTypes: [String]
  /// For a class of `generate tests`, the component that it runs.
  let generatedComponent: String?
}

/// A test, a Quick example, or a helper beside them.
struct TestFunction: Equatable, Sendable {
  enum Role: Sendable {
    case xcTest, swiftTesting, quickExample, helper
  }

  let role: Role
  /// For an example, its label and those around it, with commas between them.
  let name: String
  /// The signature as `#function` spells it. For an example its name, and for a `@SnapshotTest` its display name.
  var signature: String
  let owner: String?
  /// For a suite inside another, the outermost type.
  var outerOwner: String?
  /// The text of `@Test("…")`.
  var displayName: String?
  /// Its Objective-C name, where `throws`, `async` or `@objc(…)` makes that another.
  var selector: String?
  /// It is an example of Quick 7 or later, whose `spec()` is a class method.
  var isInClassSpec = false
  /// It gives `#function` to a call, other than as `testName:`.
  var namesAfterItself = false
  /// For an example whose labels are partly computed, what is known of its name.
  var computedName: NamePattern?
  /// The texts that it passes to assertions and helpers, any of which may become an image's name.
  var givenNames: [NamePattern] = []
  /// The arguments that may take the place of its own name in an image's.
  var passedNames: [PassedName] = []
  /// The labels of its parameters that stand for the test's name: their default is `#function`, or they go to `testName:`.
  var nameLabels: [String] = []
  /// Each `Type.member` in the body, and each story function.
  var references: [Reference] = []
  /// The calls that may record an image, in order.
  var assertions: [Assertion] = []
  /// The other calls that it makes for their effect. Any of them could record too.
  var otherHelpers: [String] = []
  /// The methods that it calls on other objects, outside any arguments. One may be a page object's, and record.
  var methods: [String] = []
  /// It is disabled, skips itself, or is built for fewer platforms than the rest of its file.
  var mayNotRun = false
  /// It is inside an `#if` that a build for iOS may leave out.
  var isForOtherPlatform = false
  var isPrivate = false
  /// It has an `XCTAssert` or an `#expect`, so it has a purpose even if it records nothing.
  var checksValues = false

  var isTest: Bool { role != .helper }

  var libraryCalls: [Assertion] { assertions.filter { $0.helper == nil } }

  /// The names of the helpers that it calls, whether or not they seem to record.
  var calledHelpers: [String] { otherHelpers + assertions.compactMap(\.helper?.name) }

  var callsHelpers: Bool { !otherHelpers.isEmpty || assertions.contains { $0.helper != nil } }

  /// A test that checks nothing in sight does its work through some call, whatever that looks like.
  var mayRecord: Bool { !assertions.isEmpty || !otherHelpers.isEmpty || isTest && !checksValues }

  /// It checks values, and makes no call that seems to record.
  var isUnitTest: Bool { checksValues && assertions.isEmpty }
}

struct PassedName: Equatable, Sendable {
  /// Nil where the argument is known to replace the test's name. Otherwise the helper's declaration tells.
  let helper: String?
  let label: String
  /// Nil where it is computed.
  let text: String?
}

struct Reference: Hashable, Sendable {
  let type: String?
  let member: String
}

/// A call of swift-snapshot-testing, or of a helper that seems to record.
struct Assertion: Equatable, Sendable {
  enum NamePart: Equatable, Sendable {
    case text(String)
    /// A preview's display name, and what stands in where it has none.
    case displayName(fallback: [NamePart])
    /// A preview's place in its provider.
    case index
    case unknown
  }

  /// One image that a call writes.
  struct Output: Equatable, Sendable {
    /// Nil where the library's counter names it.
    var name: [NamePart]?
    /// The words of its strategy that may tell it from its neighbours, such as `landscape`.
    var strategyWords: [String] = []
    /// Nil where the strategy is not known to draw a picture.
    var fileExtension: String?
  }

  /// What stands before the dot in the names of its images.
  enum TestName: Equatable, Sendable {
    case function
    /// Built from `#function`.
    case decoratedFunction
    case literal(String)
    case computed
  }

  /// A call of a function that is not the library's, or of the library in a form that cannot be read.
  struct Helper: Hashable, Sendable {
    let name: String
    /// Calls with the same labels name their images in the same way.
    let labels: [String]
    /// The literals and enum cases among its arguments.
    let constants: [String]
    /// Its name has a word such as `snapshot`, and not just one such as `verify`.
    let speaksOfImages: Bool
    /// An argument seems to be a name for the image.
    let takesName: Bool
  }

  var helper: Helper?
  var subjects: [Reference] = []
  /// The variable or type that it draws.
  var subjectName: String?
  /// Empty for a helper.
  var outputs: [Output] = []
  var testName = TestName.function
  /// What it passes as `testName:` may be `#function` with another start, such as `testDark` for `dark()`.
  var respellsTestName = false
  /// It runs once for each element of `_allPreviews`.
  var isPerPreview = false
  /// Nothing around it repeats or skips it.
  var isCertain = true
  var choosesFolder = false
  /// It passes `file:`, so its images go to the folder of another file.
  var choosesFile = false
  /// What it passes as `file:` is a parameter whose default is the caller's file.
  var forwardsFile = false
}
