import Basics
import SourceModel
import Testing

@Suite struct TextDiffTests {
  private let lines = (1000..<2000).map { "\($0)\n" }
  private let lineLength = 5

  private func marked(_ range: Range<Int>, _ sign: String) -> String { lines[range].map { sign + $0 }.joined() }

  @Test func aLongRemovalKeepsItsContext() {
    var change = FileChange(path: "A", old: Array(lines.joined().utf8))
    for line in 10..<900 { change.remove(line * lineLength..<(line + 1) * lineLength) }
    change.insert("new\n", at: 900 * lineLength)
    let body = marked(7..<10, " ") + marked(10..<900, "-") + "+new\n" + marked(900..<904, " ")
    #expect(change.diff == "--- a/A\n+++ b/A\n@@ -8,897 +8,8 @@\n" + body)
  }

  @Test func aLongHunkOfSmallEditsShowsOnlyTheirLines() {
    var change = FileChange(path: "A", old: Array(lines.joined().utf8))
    var body = ""
    for line in stride(from: 0, to: 1000, by: 4) {
      change.insert("x", at: line * lineLength)
      body += "-\(lines[line])+x\(lines[line])" + marked(line + 1..<line + 4, " ")
    }
    #expect(change.diff == "--- a/A\n+++ b/A\n@@ -1,1000 +1,1000 @@\n" + body)
  }

  @Test func aLongNewFileIsAllAdded() {
    let change = FileChange(path: "A", new: Array(lines.joined().utf8))
    #expect(change.diff == "--- /dev/null\n+++ b/A\n@@ -0,0 +1,1000 @@\n" + marked(0..<1000, "+"))
  }
}
