import Basics
import Foundation
import SourceModel
import Testing

@testable import StoryDaemon

struct DocumentationTests {
  private func text(of page: String) throws -> String { String(utf8: try projectFile(page)) }

  /// As GitHub makes them of the headings.
  private func anchors(of page: String) throws -> [String] {
    try text(of: page).lines.filter { $0.hasPrefix("#") }.map { heading in
      let words = heading.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }
      return words.trimmed.replacingAll(" ", with: "-")
    }
  }

  @Test func everyRequestAndFindingIsDocumented() throws {
    let protocolPage = try text(of: "docs/protocol.md")
    let checksPage = try text(of: "docs/checks.md")
    #expect(Route.all.map(\.method).filter { !protocolPage.includes("`\($0)`") } == [])
    #expect(Finding.Code.allCases.filter { !checksPage.includes("`\($0.rawValue)`") } == [])
  }

  @Test func everyLinkToASectionLeadsToOne() throws {
    let manual = try FileManager.default.contentsOfDirectory(atPath: "\(projectRoot)/docs")
    var checked = 0
    for page in ["README.md", "CHANGELOG.md"] + manual.filter({ $0.hasSuffix(".md") }).map({ "docs/" + $0 }) {
      let links = try text(of: page).components(separatedBy: "](").dropFirst().compactMap {
        $0.cut(atFirst: ")")?.before
      }
      for link in links where !link.includes("://") {
        guard let (file, anchor) = link.cut(atFirst: "#") else { continue }
        let target = file.isEmpty ? page : page.hasPrefix("docs/") ? "docs/" + file : file
        #expect(try anchors(of: target).contains(anchor), "\(page) links to \(link)")
        checked += 1
      }
    }
    #expect(checked > 0)
  }
}
