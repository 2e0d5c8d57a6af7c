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
}
