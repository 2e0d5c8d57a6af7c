/// What a user has typed to search for. Each word must occur, in any case.
package struct Query {
  /// In lower case.
  private var words: [String]

  package init(_ text: String?) { words = text?.lowercased().pieces(" ") ?? [] }

  /// It matches everything.
  package var isEmpty: Bool { words.isEmpty }

  package func matches(_ text: @autoclosure () -> String) -> Bool {
    isEmpty || missing(from: text()).isEmpty
  }

  /// The words that a text does not have.
  package func missing(from text: String) -> Query {
    let lowercased = text.lowercased()
    var rest = self
    // The slower search also finds a word in its other Unicode form.
    rest.words.removeAll { lowercased.includes($0) || !$0.utf8.allSatisfy(\.isASCII) && lowercased.contains($0) }
    return rest
  }
}
