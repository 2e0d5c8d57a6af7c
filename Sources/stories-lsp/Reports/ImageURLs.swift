import Basics
import Platform
import StoryProtocol

/// Where the web serves the files of a commit.
struct ImageURLs {
  private let template: String

  /// Nil unless it is a web address with a place for the commit and for the path.
  init?(_ template: String) {
    let isWeb = template.hasPrefix("https://") || template.hasPrefix("http://")
    guard isWeb, template.includes("{commit}"), template.includes("{path}") else { return nil }
    self.template = template
  }

  /// This form also serves private repositories to their readers, and files in Git LFS.
  static var ofGitHubActions: ImageURLs? {
    guard let server = System.environment("GITHUB_SERVER_URL"), let repository = System.environment("GITHUB_REPOSITORY")
    else { return nil }
    return ImageURLs("\(server)/\(repository)/blob/{commit}/{path}?raw=true")
  }

  /// Safe inside an attribute in a cell of a Markdown table.
  func url(of file: CommittedFile) -> String {
    let url = template.replacingAll("{commit}", with: file.commit).replacingAll("{path}", with: URI.escaped(file.path))
    return url.unicodeScalars.map {
      $0.value <= 0x20 || "\"<>|`\\".unicodeScalars.contains($0) ? URI.escaped(String($0)) : String($0)
    }.joined()
  }
}
