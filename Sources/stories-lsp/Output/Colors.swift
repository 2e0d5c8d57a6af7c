/// Styles text for a terminal, or leaves it plain.
struct Colors {
  /// The parameters of ANSI's "select graphic rendition".
  private enum Code: Int {
    case reset = 0
    case bold = 1
    case dim = 2
    case red = 31
    case green = 32
    case yellow = 33

    var sequence: String { "\u{1B}[\(rawValue)m" }
  }

  let isOn: Bool

  func plain(_ text: String) -> Line { Line(text) }
  func bold(_ text: String) -> Line { styled(text, .bold) }
  func dim(_ text: String) -> Line { styled(text, .dim) }
  func red(_ text: String) -> Line { styled(text, .red) }
  func green(_ text: String) -> Line { styled(text, .green) }
  func yellow(_ text: String) -> Line { styled(text, .yellow) }

  private func styled(_ text: String, _ code: Code) -> Line {
    isOn ? Line(text).wrapped(in: code.sequence, Code.reset.sequence) : Line(text)
  }
}
