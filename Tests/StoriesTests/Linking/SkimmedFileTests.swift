import Basics
import SwiftScan
import Testing
import Threads

@testable import StoryIndex

/// Files of tests that have no word of snapshots.
struct SkimmedFileTests {
  private static func helper(_ name: String) -> String {
    """
    //- Tests/Helpers.swift
    import SnapshotTesting
    extension XCUIApplication {
      func \(name)(testName: String = #function) { assertSnapshot(of: image, as: .image, testName: testName) }
    }
    class HelperTests: XCTestCase { func testOwn() { app.\(name)() } }
    //- Tests/__Snapshots__/Helpers/testCart.1.png
    //- Tests/CartTests.swift
    class CartTests: XCTestCase { func testCart() { app.\(name)() } }
    """
  }

  /// Whether listing the stories of these files reads a unit test that lies beside them.
  private func readsUnitTest(beside files: String) throws -> Bool {
    let skim = try #require(Skim(Array("class SumTests: XCTestCase { func testSum() {} }".utf8)))
    let wasRead = Guarded(false)
    let tests = Lazy {
      wasRead.use { $0 = true }
      return SourceFacts.TestPart.empty
    }
    let facts = try Linked(files).facts
    facts.setSource(SourceFacts(.tests, tests: .skimmed(skim, tests)), at: WorkspacePath("Tests/SumTests.swift"))
    #expect(StoryIndex(facts).stories.count == 1)
    return wasRead.use { $0 }
  }

  @Test func listingLeavesUnitTestsUnread() throws {
    #expect(try !readsUnitTest(beside: tagTests(plainTest("testTag")) + "\(tagSnapshots)/testTag.1.png"))
    #expect(try !readsUnitTest(beside: Self.helper("assertScreenshot")))
  }

  @Test func aSubclassIsKnownByItsNameAlone() throws {
    let files = """
      //- Tests/Base.swift
      class Base: FBSnapshotTestCase { func testDark() { FBSnapshotVerifyView(make()) } }
      //- Tests/TagTests.swift
      @testable import Shop
      class TagTests: Base { override func make() -> UIView { Tag() } }
      //- Tests/ReferenceImages_64/Shop.TagTests/testDark@3x.png
      """
    #expect(try Linked(files).index.stories.flatMap(\.snapshots).count == 1)
  }

  @Test func theyAreReadForAHelperThatAnyFileMayCall() throws {
    #expect(try readsUnitTest(beside: Self.helper("verifyLooks")))
  }

  @Test(arguments: ["assertScreenshot", "verifyLooks"])
  func theCallerOfAHelperOwnsItsImage(name: String) throws {
    #expect(try Linked(Self.helper(name)).owners == ["testCart.1.png": "Cart/Cart"])
  }
}
