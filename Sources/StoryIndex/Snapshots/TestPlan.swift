import Basics

/// The images that one test function's assertions write, worked out from its source.
struct TestPlan {
  private struct Entry {
    /// The sanitised name, in pieces between which anything may stand.
    let pieces: [String]
    let stories: [Int]
    /// Nil takes it from the image's name.
    let variant: String?
    let isExpected: Bool
    let assertion: Int
  }

  private let stories: [Story]
  private var entries: [Entry] = []
  /// Every image of the test is accounted for, so any other is dead.
  private var isComplete = true
  private(set) var isReadable = true
  /// The number that the library gives the next unnamed image, for as long as that is known.
  private var counter: Int? = 1

  /// Stands for an unknown part while a name goes through the sanitiser, which keeps it as a word character.
  private static let gap = "\u{2040}"

  init(_ assertions: [Assertion], stories: [Story], subjects: (Assertion) -> [Int]) {
    self.stories = stories
    isReadable = !assertions.isEmpty && !assertions.contains { $0.names == [[.unknown]] }
    guard isReadable else { return }
    var rest = assertions[...]
    while let first = rest.first {
      // The assertions of one loop take turns for each preview.
      let run = rest.prefix { $0.isPerPreview && first.isPerPreview && $0.subjects == first.subjects }
      let turn = rest.prefix(max(run.count, 1))
      rest = rest.dropFirst(turn.count)
      let (shown, isWholeTest) = (subjects(first), turn.count == assertions.count)
      // `_allPreviews[1]` is one view, and which is not worked out.
      let picksOne = shown.count > 1 && first.subjects.contains { $0.member == "_allPreviews" }
      if first.isPerPreview ? shown.isEmpty : picksOne {
        (isComplete, counter) = (false, nil)
      } else if first.isPerPreview {
        for index in shown {
          let takesEveryNumber = isWholeTest && (shown.count == 1 || stories[index].candidate.isRepeated)
          add(turn, showing: [index], preview: stories[index], takesEveryNumber: takesEveryNumber)
        }
      } else {
        add(turn, showing: shown, preview: nil, takesEveryNumber: isWholeTest && shown.count == 1)
      }
      if counter == nil, turn.contains(where: { $0.names.contains(nil) }) { isComplete = false }
    }
  }

  /// Adds the images of one pass over `turn`. `preview` is the loop's element, if there is a loop. With
  /// `takesEveryNumber`, numbered images are the subject's even where the counter is lost.
  private mutating func add(
    _ turn: ArraySlice<Assertion>, showing subject: [Int], preview: Story?, takesEveryNumber: Bool
  ) {
    if preview?.candidate.isRepeated == true { counter = nil }
    let view = preview?.candidate.view
    let isPlain = preview?.isDynamic != true && view?.isConditional != true && view?.isOpaque != true
    let unnamedCount = turn.flatMap(\.names).count { $0 == nil }
    var step = 0
    for (index, assertion) in zip(turn.indices, turn) {
      isComplete = isComplete && assertion.isCertain && isPlain
      let entry = { (pieces: [String], variant: String?) in
        let isExpected = assertion.isCertain && assertion.writesImages && isPlain
        return Entry(pieces: pieces, stories: subject, variant: variant, isExpected: isExpected, assertion: index)
      }
      for name in assertion.names {
        if let name {
          let shared = Self.pieces(of: Self.text(name.filter(\.isSharedByStories), for: nil)).only
          entries.append(entry(Self.pieces(of: Self.text(name, for: preview)), preview == nil ? nil : shared))
        } else if let number = counter, assertion.isCertain {
          (step, counter) = (step + 1, number + 1)
          entries.append(entry([String(number)], unnamedCount > 1 ? String(step) : ""))
        } else {
          counter = nil
          if takesEveryNumber { entries.append(entry(["", ""], nil)) }
        }
      }
    }
  }

  /// `ownsAll` says that nothing else writes under the test's name, and `mustHaveRun` that its images should exist.
  func link(_ images: [Image], test: String, ownsAll: Bool, mustHaveRun: Bool, _ claim: inout Claim) {
    let exact = Dictionary(grouping: entries.filter { $0.pieces.count == 1 }) { $0.pieces[0] }
    let loose = entries.filter { $0.pieces.count > 1 }.sorted { $0.pieces.joined().count > $1.pieces.joined().count }
    let readings = images.map { image in
      let identifier = image.identifier
      let matches = exact[identifier] ?? loose.first { Self.matches($0.pieces, identifier) }.map { [$0] } ?? []
      return matches.map { entry in
        let ownName = entry.stories.only.flatMap { stories[$0].candidate.name.literal }.map(Sanitizer.snapshotTesting)
        return (entry: entry, rest: ownName.flatMap { identifier == $0 ? "" : identifier.withoutPrefix($0 + "-") })
      }
    }
    // A computed part also fits the rest of a longer name: `soon-dark`, after the story `Sold out soon` is gone.
    let variants = Variants(
      sightings: readings.joined().compactMap { entry, rest in rest.map { ($0, entry.stories[0]) } })
    for (image, matches) in zip(images, readings) {
      for (entry, rest) in matches {
        let isOpen = entry.pieces.count > 1 && rest != nil
        guard !isOpen || variants.contains(rest ?? "") else { continue }
        claim.link(
          image, to: entry.stories, variant: entry.variant ?? rest ?? image.identifier.variantName,
          group: isOpen ? "\(test) \(entry.assertion)" : nil)
      }
      if matches.isEmpty, isComplete, ownsAll, entries.contains(where: { !$0.stories.isEmpty }) {
        claim.orphans.append((image.path, "no assertion of `\(test)` writes this name any more"))
      }
    }
    for entry in entries where entry.isExpected && mustHaveRun && isComplete {
      guard let story = entry.stories.first else { continue }
      claim.expected.append(
        Claim.Expectation(
          story: story, example: "\(test).\(entry.pieces.joined(separator: "*"))", isExact: entry.pieces.count == 1))
    }
    let written = exact.mapValues { $0.filter(\.isExpected).compactMap(\.stories.first) }
    claim.findCollisions(in: written, stories: stories) { "\(test).\($0).png" }
  }

  private static func text(_ parts: [Assertion.NamePart], for story: Story?) -> String {
    parts.map { part in
      switch part {
      case .text(let text): return text
      case .unknown: return gap
      case .index:
        return story?.candidate.isRepeated == false ? story?.candidate.view?.position.map(String.init) ?? gap : gap
      case .displayName(let fallback):
        guard let story, !story.isDynamic else { return (story?.candidate.name.prefix ?? "") + gap }
        return story.candidate.name.literal ?? text(fallback, for: story)
      }
    }.joined()
  }

  private static func pieces(of name: String) -> [String] {
    var pieces = [Sanitizer.snapshotTesting(name)]
    while let (before, after) = pieces[pieces.count - 1].cut(atFirst: gap) {
      pieces.replaceSubrange((pieces.count - 1)..., with: [before, after])
    }
    return pieces
  }

  private static func matches(_ pieces: [String], _ identifier: String) -> Bool {
    guard var rest = identifier.withoutPrefix(pieces[0]) else { return false }
    for piece in pieces.dropFirst().dropLast() {
      guard let after = rest.cut(atFirst: piece)?.after else { return false }
      rest = after
    }
    return rest.withoutSuffix(pieces[pieces.count - 1]) != nil
  }
}

extension Assertion.NamePart {
  fileprivate var isSharedByStories: Bool {
    switch self {
    case .text, .unknown: true
    case .displayName, .index: false
    }
  }
}
