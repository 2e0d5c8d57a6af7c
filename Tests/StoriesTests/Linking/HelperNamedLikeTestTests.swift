import Testing

/// XCTest runs a method only if it takes nothing and returns nothing, so other methods named `test…` are helpers.
struct HelperNamedLikeTestTests {
  @Test(arguments: ["test", "testLook", "testSnapshot"])
  func itsCallersOwnTheirImagesAndTheDeadOneIsFound(helper: String) throws {
    let body = """
      func testNew() { \(helper)(Tag()) }
      func \(helper)(_ view: UIView, testName: String = #function) {
        assertSnapshot(of: view, as: .image, testName: testName)
      }
      """
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/{testNew,testOld}.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testOld.1.png": "orphan"])
    #expect(linked.problems == ["snapshot-orphan testOld.1.png"])
  }

  @Test func oneThatKeepsItsOwnNameWritesForItsCaller() throws {
    let body = """
      func testRed() { testLook(of: Tag(), name: "red") }
      func testLook(of view: UIView, name: String) { assertSnapshot(of: view, as: .image, named: name) }
      """
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/testLook-of-name.red.png")
    #expect(linked.owners == ["testLook-of-name.red.png": "Tag/Red*"])
  }

  @Test func aNameThatItBuildsFromItsOwnIsNoOrphan() throws {
    let body = """
      \(plainTest("testNew"))
      func testRed() { testLook(Tag()) }
      func testLook(_ view: UIView) { assertSnapshot(of: view, as: .image, testName: #function + "iPad") }
      """
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/{testNew,testLook-_-iPad}.1.png")
    #expect(linked.owners["testLook-_-iPad.1.png"] == "unknown")
  }

  @Test func oneThatMakesAViewHidesNoOrphan() throws {
    let body = plainTest("testNew", "testView()") + "\nfunc testView() -> UIView { Tag() }"
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/{testNew,testOld}.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testOld.1.png": "orphan"])
  }

  @Test(arguments: ["() -> Void", "() async throws -> ()", "() throws"])
  func aTestMaySayThatItReturnsNothing(signature: String) throws {
    let body = "func testNew\(signature) { assertSnapshot(of: Tag(), as: .image) }"
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/testNew.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New"])
  }

  @Test func aTestThatGainsAParameterKeepsItsImages() throws {
    let body = plainTest("testNew") + "\nfunc testDark(size: Int = 1) { assertSnapshot(of: Tag(), as: .image) }"
    let linked = try Linked(tagTests(body) + "\(tagSnapshots)/{testNew,testDark}.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testDark.1.png": "disabled"])
  }
}
