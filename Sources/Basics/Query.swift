/// What a user has typed to search for. Each word must occur, in any case.
package struct Query {
  /// In lower case.
  package let words: [String]

  package init(_ text: String?) { words = text?.lowercased().pieces(" ") ?? [] }

  /// It matches everything.
  package var isEmpty: Bool { words.isEmpty }

  package func matches(_ text: @autoclosure () -> String) -> Bool {
    isEmpty || words.allSatisfy(text().lowercased().includes)
  }
}
