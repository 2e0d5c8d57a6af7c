import Basics
import Testing

@Suite struct PathTests {
  private let composed: WorkspacePath = "Caf\u{E9}"
  private let decomposed: WorkspacePath = "Cafe\u{301}"

  @Test func twoUnicodeFormsAreOnePath() {
    #expect(composed == decomposed)
    #expect(Set([composed, decomposed]).count == 1)
    #expect(!(composed < decomposed))
    #expect(!(decomposed < composed))
    #expect(AbsolutePath("/\(composed)") == AbsolutePath("/\(decomposed)"))
  }

  @Test func aFolderHoldsItsFilesInEitherForm() {
    for folder in [composed, decomposed] {
      for spelling in [composed, decomposed] {
        let file = spelling.appendingPath("Menu/Tea.swift")
        #expect(file.isInside(folder))
        #expect(file.relative(to: folder)?.text == "Menu/Tea.swift")
        #expect(file.relative(to: folder.appendingPath("Menu"))?.text == "Tea.swift")
        #expect(spelling.relative(to: folder) == WorkspacePath.root)
        #expect(!WorkspacePath("\(spelling)s/Tea.swift").isInside(folder))
        #expect(!file.isInside("Cafe"))
      }
    }
  }

  @Test func sortingAndSearchingAgreeWithComparing() {
    let ascii: [WorkspacePath] = ["Cafe/B", "Caff/A", "Cafe-A/A", "Cafe", "Cafe0", "Cafe/A"]
    let mixed = ascii + [decomposed.appendingPath("C"), composed.appendingPath("B"), decomposed.appendingPath("A")]
    #expect(ascii.sorted(byPath: { $0 }) == ascii.sorted())
    let sorted = mixed.sorted(byPath: { $0 })
    #expect(sorted == mixed.sorted())
    for folder in [composed, decomposed] {
      let found = sorted.inside(folder, pathOf: { $0 })
      #expect(found.map(\.fileName) == ["A", "B", "C"])
      let nearest = sorted.nearest(to: folder.appendingPath("Z"), pathOf: { $0 })
      #expect(nearest == found)
    }
  }

  @Test func aWorkspacesRootIsTheEmptyPath() {
    let path: WorkspacePath = "a/b/c.1.png"
    #expect(WorkspacePath.root.text == "")
    #expect(WorkspacePath.root.parentFolder.isRoot)
    #expect(WorkspacePath.root.ancestors.isEmpty)
    #expect(WorkspacePath.root.appendingPath(path) == path)
    #expect(path.ancestors.map(\.text) == ["a/b", "a", ""])
    #expect(path.isInside(.root))
    #expect(path.relative(to: .root) == path)
    #expect(path.stem == "c.1")
    #expect(path.fileExtension == "png")
  }

  @Test func theDisksRootIsASlash() {
    let path: AbsolutePath = "/a/b"
    #expect(AbsolutePath.root.text == "/")
    #expect(AbsolutePath.root.parentFolder.isRoot)
    #expect(AbsolutePath.root.appendingPath("a").text == "/a")
    #expect(AbsolutePath.root.relative(to: .root) == WorkspacePath.root)
    #expect(path.ancestors.map(\.text) == ["/a", "/"])
    #expect(path.isInside(.root))
    #expect(path.relative(to: .root)?.text == "a/b")
    #expect(path.appendingPath("../../..").normalizedPath.isRoot)
  }

  @Test func aWalkUpwardsFromRelativeTextEnds() {
    #expect(AbsolutePath(".").ancestors == [AbsolutePath.root])
  }
}
