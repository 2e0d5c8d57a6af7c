import Basics
import Platform
import StoryProtocol

/// Shows places in the code, as links if `--source-url` says where they lead.
struct SourceLinks {
  /// Those that open a page or an editor. Others, such as `javascript:` and `data:`, can run code in the site.
  private static let schemes = ["https://", "http://", "file://", "vscode://"]
  private static let example = "https://github.com/OWNER/REPO/blob/main/{path}#L{line}"

  private let template: String?

  init(template: String?) throws {
    self.template = template
    guard let template, let problem = Self.problem(in: template) else { return }
    throw Failure.usage("`--source-url` \(problem); write it like '\(Self.example)'")
  }

  /// Nil without a template.
  func url(path: String, line: Int) -> String? {
    // An escaped path has no braces, so it cannot be taken for a placeholder.
    template?.replacingAll("{path}", with: URI.escaped(path)).replacingAll("{line}", with: String(line))
  }

  func place(path: String, line: Int) -> HTML { link("\(path):\(line)", path: path, line: line) }

  func link(_ text: String, path: String, line: Int = 1) -> HTML {
    guard let url = url(path: path, line: line) else { return #"<span class="place">\#(text)</span>"# }
    return #"<a class="place" href="\#(url)" rel="noreferrer">\#(text)</a>"#
  }

  private static func problem(in template: String) -> String? {
    guard schemes.contains(where: template.lowercased().hasPrefix) else {
      return "must start with one of \(schemes.joined(separator: ", "))"
    }
    guard template.includes("{path}") else { return "needs {path}" }
    let rest = template.replacingAll("{path}", with: "").replacingAll("{line}", with: "")
    if rest.includes("{") || rest.includes("}") { return "has a placeholder other than {path} and {line}" }
    return rest.utf8.contains(where: \.isSpaceOrControl) ? "has a space or a control character" : nil
  }
}
