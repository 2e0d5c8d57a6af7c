import Basics
import SwiftScan

extension HTML {
  /// Swift, coloured by our own tokens.
  init(highlighting source: String) {
    let parts = Highlight.pieces(of: source).map { piece -> HTML in
      guard let kind = piece.kind else { return "\(piece.text)" }
      return #"<span class="\#(kind.rawValue)">\#(piece.text)</span>"#
    }
    self = "\(parts)"
  }

  /// Code with its place, and a button that copies it.
  init(snippet: String, from place: HTML) {
    self = """
      <div class="source">\(place)<button type="button" class="copy" aria-live="polite">Copy</button></div>
      <pre tabindex="0"><code>\(HTML(highlighting: snippet))</code></pre>
      """
  }
}
