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

  /// Stands for an unknown part while a name goes through the sanitiser, which keeps it as a word character.
  private static let gap = "\u{2040}"

  init(_ assertions: [Assertion], stories: [Story], subjects: (Assertion) -> [Int]) {
    self.stories = stories
    isReadable = !assertions.isEmpty && !assertions.contains { $0.names == [[.unknown]] }
    var counter: Int? = 1
    var next = 0
    while next < assertions.count {
      // The assertions of one loop take turns for each preview.
      let first = assertions[next]
      let run = assertions[next...].prefix { $0.isPerPreview && first.isPerPreview && $0.subjects == first.subjects }
      let turn = next..<next + max(run.count, 1)
      next = turn.upperBound
      let shown = subjects(first)
      // `_allPreviews[1]` is one view, and which is not worked out.
      if !first.isPerPreview, shown.count > 1, first.subjects.contains(where: { $0.member == "_allPreviews" }) {
        (isComplete, counter) = (false, nil)
        continue
      }
      if first.isPerPreview, shown.isEmpty { (isComplete, counter) = (false, nil) }
      for subject in first.isPerPreview ? shown.map({ [$0] }) : [shown] {
        let story = first.isPerPreview ? subject.first.map { stories[$0] } : nil
        if story?.candidate.isRepeated == true { counter = nil }
        let isPlain =
          story.map { !$0.isDynamic && $0.candidate.view?.isConditional != true && $0.candidate.view?.isOpaque != true }
          ?? true
        let unnamedCount = turn.reduce(0) { $0 + assertions[$1].names.count { $0 == nil } }
        var step = 0
        for index in turn {
          let assertion = assertions[index]
          isComplete = isComplete && assertion.isCertain && isPlain
          let isExpected = assertion.isCertain && assertion.writesImages && isPlain
          for name in assertion.names {
            guard let name else {
              step += 1
              if !assertion.isCertain { counter = nil }
              let pieces = counter.map { [String($0)] } ?? ["", ""]
              let isOnlyOwner =
                assertions.count == turn.count && (shown.count == 1 || story?.candidate.isRepeated == true)
              if counter != nil || isOnlyOwner {
                let variant = counter == nil ? nil : unnamedCount > 1 ? String(step) : ""
                entries.append(
                  Entry(pieces: pieces, stories: subject, variant: variant, isExpected: isExpected, assertion: index))
              }
              counter = counter.map { $0 + 1 }
              continue
            }
            let pieces = Self.pieces(of: Self.text(name, for: story))
            let variant =
              story == nil ? nil : Self.pieces(of: Self.text(name.filter(\.isSharedByStories), for: nil)).only
            entries.append(
              Entry(pieces: pieces, stories: subject, variant: variant, isExpected: isExpected, assertion: index))
          }
        }
      }
      if counter == nil, assertions[turn].contains(where: { $0.names.contains(nil) }) { isComplete = false }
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
