import Basics
import Foundation
import Platform
import StoryProtocol
import Testing

@testable import stories_lsp

extension Fixture {
  fileprivate func reportFiles() throws -> [String: [UInt8]] {
    var files: [String: [UInt8]] = [:]
    for path in try FileManager.default.subpathsOfDirectory(atPath: absolute("report")) {
      files[path] = try? FileSystem.read(location("report/\(path)")).bytes
    }
    return files
  }

  fileprivate func reportData() throws -> JSON {
    let script = try #require(try read("report/assets/changes.js").withoutPrefix("window.reportData = "))
    return try JSON(parsing: Array(script.utf8.dropLast(";\n".utf8.count)))
  }

  /// The bytes of the picture that the report shows for this test, if any.
  fileprivate func shown(_ role: String, of name: String) throws -> [UInt8]? {
    guard let url = try reportData()["images"][snapshot(of: name)][role].string else { return nil }
    return try FileSystem.read(location("report/\(url)")).bytes
  }
}

private func snapshot(of name: String) -> String { "Tests/__Snapshots__/TagTests/test\(name).1.png" }

private func editedProject() throws -> Fixture {
  let workspace = try recordedTags("Edited", "Gone")
  try workspace.commit()
  try workspace.writeTagTests(["Edited", "Fresh"], arguments: "count: 2")
  try workspace.write(Drawing().png(), to: snapshot(of: "Edited"))
  try workspace.write(Drawing(width: 2).png(), to: snapshot(of: "Fresh"))
  try workspace.remove(snapshot(of: "Gone"))
  return workspace
}

@Suite struct ReviewSiteTests {
  @Test func eachChangeGetsItsOwnPicturesAndItsStory() throws {
    let workspace = try editedProject()
    let result = workspace.command("diff", "--out", "report")
    #expect(result.status == 0)
    #expect(result.output == workspace.absolute("report/index.html") + "\n")
    #expect(try workspace.shown("before", of: "Edited") == Drawing().painting(0..<1, 0..<1).png())
    #expect(try workspace.shown("after", of: "Edited") == Drawing().png())
    #expect(try workspace.shown("mask", of: "Edited").flatMap(ImageFormat.init(of:)) == .png)
    #expect(try workspace.shown("before", of: "Fresh") == nil)
    #expect(try workspace.shown("after", of: "Fresh") == Drawing(width: 2).png())
    #expect(try workspace.shown("before", of: "Gone") == Drawing().painting(0..<1, 1..<2).png())
    let details = try #require(try workspace.reportData()["result"]["changes"].elements.first)["details"]
    #expect(details["snippet"].text.includes("Tag(count: 2)"))
    #expect(details["oldSnippet"].text.includes("Tag()"))
  }

  @Test func moreChangesThanOneRequestTakesKeepTheirPictures() throws {
    let workspace = try recordedTags("Kept")
    try workspace.commit()
    let widths = 1...(2 * DiffImagesRequest.mostSources + 1)
    try workspace.writeTagTests(widths.map { "Width\($0)" })
    for width in widths { try workspace.write(Drawing(width: width).png(), to: snapshot(of: "Width\(width)")) }
    #expect(workspace.command("diff", "--out", "report").status == 0)
    for width in widths { #expect(try workspace.shown("after", of: "Width\(width)") == Drawing(width: width).png()) }
  }

  @Test func failedTestsGiveTheSameBytesInAnyFolder() throws {
    var reports: [[String: [UInt8]]] = []
    for workspace in [try recordedTags("Edited"), try recordedTags("Edited")] {
      try workspace.write(Drawing().png(), to: "failed/TagTests/testEdited.1.png")
      try workspace.write(Drawing().png(), to: "failed/TagTests/stray.png")
      #expect(workspace.command("diff", "--failures", "failed", "--out", "report").status == 0)
      #expect(try workspace.shown("after", of: "Edited") == Drawing().png())
      #expect(
        try workspace.reportData()["result"]["unpaired"].elements.map { $0["path"].text } == ["TagTests/stray.png"])
      reports.append(try workspace.reportFiles())
    }
    #expect(reports[0] == reports[1])
  }

  @Test func aReportAmongTheFailedImagesIsNotTakenForThem() throws {
    let workspace = try recordedTags("Edited")
    try workspace.write(Drawing().png(), to: "failed/TagTests/testEdited.1.png")
    #expect(workspace.command("diff", "--failures", "failed", "--out", "failed/report").status == 0)
    let again = workspace.command("diff", "--failures", "failed", "--json")
    let result = try DiffRequest.Result(JSON(parsing: Array(again.output.utf8)))
    #expect(result.changes.count == 1)
    #expect(result.unpaired.isEmpty)
  }

  @Test func aRerunRemovesOnlyItsOwnFiles() throws {
    let workspace = try editedProject()
    workspace.command("diff", "--out", "report")
    #expect(try !workspace.read("report/assets/changes.js").includes(workspace.root))
    try workspace.write("//- report/images/mine.txt\nmine")
    try workspace.commit()
    #expect(workspace.command("diff", "--out", "report").status == 0)
    #expect(try workspace.reportFiles().keys.filter { $0.hasPrefix("images/") } == ["images/mine.txt"])
    #expect(try workspace.reportData()["result"]["changes"] == [])
  }

  @Test func neitherACatalogNorAReportNorAStrangersFolderIsReplaced() throws {
    let workspace = try editedProject()
    workspace.command("catalog", "--out", "site")
    workspace.command("diff", "--out", "report")
    let before = try workspace.everything()
    #expect(workspace.command("diff", "--out", "site").errors.includes("holds a catalog"))
    #expect(workspace.command("catalog", "--out", "report").errors.includes("holds a report"))
    #expect(workspace.command("diff", "--out", "Sources").errors.includes("is not a report"))
    #expect(try workspace.everything() == before)
  }

  @Test func aFormatThatIsAskedForIsPrintedToo() throws {
    let workspace = try editedProject()
    let result = workspace.command("diff", "--out", "report", "--format", "markdown", "--exit-code")
    #expect(result.status == 1)
    #expect(result.output == workspace.command("diff", "--format", "markdown").output)
    #expect(result.errors.includes("report/index.html"))
  }
}
