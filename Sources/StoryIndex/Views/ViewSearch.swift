import Basics

/// What a search looks at in one view, in lower case.
package struct ViewWords {
  fileprivate let fullName: String
  fileprivate let nameWords: [String]
  fileprivate let path: String
  /// Of its documentation and its stories' names.
  fileprivate let described: Set<String>
  /// Of the names of the views that use it.
  fileprivate let usedIn: Set<String>

  package init(name: String, path: WorkspacePath, descriptions: [String], users: [String]) {
    fullName = name.lowercased()
    nameWords = ViewSearch.words(of: name)
    self.path = path.text.lowercased()
    described = Set(descriptions.flatMap(ViewSearch.words))
    usedIn = Set(users.flatMap(ViewSearch.words))
  }
}

/// Says how well a view fits what someone is looking for. Not every word has to occur.
package struct ViewSearch {
  /// What a word is worth in each place, where 1 is the most.
  private enum Worth {
    static let endOfName = 1.0
    static let wordOfName = 0.85
    static let partOfName = 0.6
    static let description = 0.4
    static let user = 0.4
    static let path = 0.3
    /// A synonym has this share of the word's own.
    static let synonymShare = 0.8
  }

  private struct Term {
    /// As it was typed, in lower case.
    let text: String
    let word: String
    let synonyms: [String]
    var weight = 1.0
  }

  /// In `settings row`, the last word says what the thing is.
  private static let weightOfLastWord = 1.5
  /// Each further word of a name narrows what the view is good for.
  private static let shareForOtherWord = 0.93
  /// Raises a view of exactly that name above any reuse.
  private static let fitOfExactName = 100.0
  private static let mostTerms = 16
  private static let fillers: Set = ["a", "an", "the", "for", "of", "in", "on", "to", "with", "that", "and", "or"]
  /// These end a name without saying what it is.
  private static let plainEndings: Set = ["view", "controller", "style", "component"]
  /// UIKit, SwiftUI and design systems have their own words for the same things.
  private static let synonymGroups = [
    ["row", "cell", "item", "list"], ["toggle", "switch"], ["field", "input"], ["alert", "dialog"], ["sheet", "modal"],
    ["badge", "tag", "chip", "pill"], ["spinner", "progress", "loader", "loading"], ["toast", "snackbar"],
    ["screen", "page"], ["divider", "separator"], ["picker", "selector"],
  ]

  private let whole: String
  private var terms: [Term]

  /// Nil for a query without words.
  package init?(_ query: String) {
    let typed = query.pieces(" ")
    let telling = typed.filter { !Self.fillers.contains($0.lowercased()) }
    // A path stays whole, and a name is taken apart.
    let pieces = (telling.isEmpty ? typed : telling).flatMap { $0.includes("/") ? [$0] : $0.identifierWords }
    guard !pieces.isEmpty else { return nil }
    whole = typed.joined().lowercased()
    terms = pieces.prefix(Self.mostTerms).map { piece in
      let word = Self.singular(piece.lowercased())
      let synonyms = Self.synonymGroups.first { $0.contains(word) } ?? []
      return Term(text: piece.lowercased(), word: word, synonyms: synonyms.filter { $0 != word })
    }
    terms[terms.count - 1].weight = Self.weightOfLastWord
  }

  /// Zero for a view that has none of the words itself, and 1 for one whose name is made of them.
  package func fit(of view: ViewWords) -> Double {
    if view.fullName == whole || view.fullName.hasSuffix("." + whole) { return Self.fitOfExactName }
    let own = terms.map { worth(of: $0, in: view) }
    guard own.contains(where: { $0 > 0 }) else { return 0 }
    let weighted = zip(terms, own).map { term, worth in
      term.weight * max(worth, view.usedIn.contains(term.word) ? Worth.user : 0)
    }
    let otherWords = view.nameWords.filter { word in
      !Self.plainEndings.contains(word) && !terms.contains { $0.word == word || $0.synonyms.contains(word) }
    }
    let share = weighted.reduce(0, +) / terms.map(\.weight).reduce(0, +)
    return otherWords.reduce(share) { fit, _ in fit * Self.shareForOtherWord }
  }

  private func worth(of term: Term, in view: ViewWords) -> Double {
    let bySynonym = (term.synonyms.map { worth(ofWord: $0, inNameOf: view) }.max() ?? 0) * Worth.synonymShare
    let byName = max(worth(ofWord: term.word, inNameOf: view), bySynonym)
    if byName >= Worth.partOfName { return byName }
    if view.fullName.includes(term.text) { return Worth.partOfName }
    if view.described.contains(term.word) { return Worth.description }
    // The slower search also finds a word in its other Unicode form.
    let isInPath = view.path.includes(term.text) || !term.text.isASCII && view.path.contains(term.text)
    return isInPath ? Worth.path : 0
  }

  private func worth(ofWord word: String, inNameOf view: ViewWords) -> Double {
    guard view.nameWords.contains(word) else { return 0 }
    return view.nameWords.last { !Self.plainEndings.contains($0) } == word ? Worth.endOfName : Worth.wordOfName
  }

  fileprivate static func words(of text: String) -> [String] {
    let runs = text.utf8.split { $0.isASCII && !$0.isLetter && !$0.isDigit }
    return runs.flatMap { String(utf8: $0).identifierWords }.map { singular($0.lowercased()) }
  }

  private static func singular(_ word: String) -> String { word.hasSuffix("ss") ? word : word.dropping("s") }
}
