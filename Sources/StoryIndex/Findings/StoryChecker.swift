import Basics

/// Finds what is wrong with stories and their snapshots.
package struct StoryChecker {
  private let index: StoryIndex
  private let facts: WorkspaceFacts

  package init(_ index: StoryIndex, _ facts: WorkspaceFacts) { (self.index, self.facts) = (index, facts) }

  package func findings(header: (String) -> ImageHeader) -> [Finding] {
    let skipped = skippedByNativeBook() + index.claims.flatMap(\.skipped)
    let excused = Set(skipped.map(\.story))
    var findings = duplicates()
    for (story, reason) in skipped {
      findings.append(finding(.storySkipped, on: story, "is never shown or tested. \(reason)."))
    }
    for claim in index.claims {
      findings += missing(in: claim, excused: excused) + missingVariants(in: claim) + collisions(in: claim)
      findings += claim.orphans.map { image, reason in
        Finding(
          .snapshotOrphan, path: image,
          "No story owns this image: \(reason). Delete it, or rename it if its story was renamed.")
      }
      findings += claim.staleImages.map { image, usual in
        Finding(
          .snapshotStale, path: image,
          "This image is @\(scale(ofImage: image))x, and the other stories here have only @\(usual)x. Delete it, or record it again on their device."
        )
      }
    }
    for image in index.linkedImages {
      guard case .corrupt(let cause) = header(image) else { continue }
      findings.append(
        Finding(.snapshotCorrupt, path: image, "This snapshot cannot be read: \(cause). Restore it or record it again.")
      )
    }
    return findings
  }

  private func selection(of story: Story) -> TextRange {
    facts.sources[story.path].flatMap(story.place)?.selection ?? .fileStart
  }

  private func finding(_ code: Finding.Code, on story: Int, _ message: String, others: [Int] = []) -> Finding {
    let subject = index.stories[story]
    var finding = Finding(code, path: subject.path, range: selection(of: subject), "\(subject.title) \(message)")
    finding.related = others.prefix(8).map { index.stories[$0] }.map {
      Finding.Related(path: $0.path, range: selection(of: $0), message: "the other story, \($0.title)")
    }
    return finding
  }

  private func place(of story: Int) -> String {
    "\(index.stories[story].path):\(selection(of: index.stories[story]).start.line + 1)"
  }

  private func skippedByNativeBook() -> [(story: Int, reason: String)] {
    // A generated registry calls the functions itself.
    guard !facts.sources.values.contains(where: \.linkable.isGenerated) else { return [] }
    let types = Dictionary(facts.sources.values.flatMap(\.linkable.reflectedTypes).map { ($0.name, $0) }) { first, _ in
      first
    }
    return index.stories.enumerated().compactMap { position, story in
      guard let function = story.function, let type = story.owner.flatMap({ types[$0] }), function.prefix == "story_"
      else { return nil }
      let reason: String? =
        if !function.isStatic {
          "NativeBook finds only type methods; add `static`"
        } else if !function.isVisibleToObjectiveC, !type.exposesAllMembers {
          "NativeBook finds only methods that Objective-C can see; add `@objc`"
        } else if function.hasParameters {
          "NativeBook calls it without arguments; remove the parameters"
        } else { nil }
      return reason.map { (position, $0) }
    }
  }

  /// Stories of one name in one catalog. Files and types of other modules may share names freely.
  private func duplicates() -> [Finding] {
    let named = index.stories.indices.filter {
      let story = index.stories[$0].candidate
      // A scenario made in a helper may go into any category.
      return story.name.literal != nil && !story.isDynamic && (story.kind != .scenario || story.component != nil)
    }
    let groups = Dictionary(grouping: named) { position -> [String] in
      let story = index.stories[position]
      let isMerged = [.scenario, .storybook].contains(story.kind) && story.candidate.component != nil
      let scope =
        isMerged || story.kind == .function && story.owner != nil
        ? story.path.cut(atFirst: "/")?.before ?? "" : story.path
      return [story.kind.rawValue, scope, isMerged ? "" : story.owner ?? "", story.title]
        + (story.kind == .configuration ? story.candidate.members : [])
    }
    let colliding = Set(index.claims.flatMap(\.collisions).flatMap(\.stories))
    return groups.values.filter { $0.count > 1 }.flatMap { group in
      group.compactMap { story -> Finding? in
        let subject = index.stories[story]
        let others = group.prefix(16).filter { other in
          other != story && subject.coexists(with: index.stories[other])
            && subject.candidate.view?.isConditional != true
            && index.stories[other].candidate.view?.isConditional != true
            && !areNamesakeTypes(subject, index.stories[other])
        }
        // Prefire numbers the repeats within a provider, and each then has an image of its own.
        let isToldApart =
          !subject.snapshots.isEmpty && !colliding.contains(story)
          && others.allSatisfy { index.stories[$0].snapshots != subject.snapshots }
        guard let first = others.first, !isToldApart else { return nil }
        return finding(
          .storyDuplicate, on: story, "is also declared at \(place(of: first)). Rename one of them.", others: others)
      }
    }
  }

  /// One type cannot declare a function twice, so in two folders these are two types.
  private func areNamesakeTypes(_ one: Story, _ other: Story) -> Bool {
    one.function?.name == other.function?.name && one.function != nil
      && one.path.parentFolder != other.path.parentFolder
  }

  private func collisions(in claim: Claim) -> [Finding] {
    claim.collisions.flatMap { stories, file in
      stories.compactMap { story in
        let others = stories.filter { $0 != story }
        return others.first.map { other in
          let rival = "\(index.stories[other].title) (\(place(of: other)))"
          return finding(
            .snapshotCollision, on: story,
            "and \(rival) both write `\(file)`, so one overwrites the other. Rename one of them.", others: others)
        }
      }
    }
  }

  private func missing(in claim: Claim, excused: Set<Int>) -> [Finding] {
    let linked = Set(claim.links.map(\.story))
    let files = claim.expected.contains(where: \.isExact) ? Set(claim.links.map(\.image.stem)) : []
    let absent = claim.expected.filter { expectation in
      let story = index.stories[expectation.story]
      guard !excused.contains(expectation.story), !story.isDynamic else { return false }
      if expectation.isExact { return !files.contains(expectation.example ?? "") }
      // A branch for another platform is not recorded on this one.
      return !linked.contains(expectation.story) && story.conditions.allSatisfy { isRecorded(under: $0, in: claim) }
    }
    return Dictionary(grouping: absent, by: \.story).map { story, expectations in
      let files = expectations.compactMap(\.example).uniqued().map { "`\($0).png`" }
      let what = files.isEmpty ? "no snapshot" : "no snapshot \(files.joined(separator: ", "))"
      return finding(
        .snapshotMissing, on: story,
        "has \(what) in \(claim.folder.nonEmpty ?? "the root"). Run its snapshot test to record it.")
    }
  }

  private func isRecorded(under condition: String, in claim: Claim) -> Bool {
    condition == "DEBUG" || claim.links.contains { index.stories[$0.story].conditions.contains(condition) }
  }

  private func missingVariants(in claim: Claim) -> [Finding] {
    let comparable = claim.links.filter { $0.group != nil && !index.stories[$0.story].isDynamic }
    return Dictionary(grouping: comparable, by: \.group).values.flatMap { links in
      let variants = Dictionary(grouping: links, by: \.story).mapValues { Set($0.map(\.variant)) }
      let counts = variants.values.joined().reduce(into: [String: Int]()) { $0[$1, default: 0] += 1 }
      let usual =
        claim.requiredVariants.isEmpty
        ? counts.filter { $0.value == variants.count - 1 }.keys.sorted(by: Variants.precedes) : claim.requiredVariants
      return variants.compactMap { story, own -> Finding? in
        let lacking = usual.filter { !own.contains($0) }
        // A story with a variant of its own is recorded in another way than its siblings.
        guard !lacking.isEmpty, !claim.requiredVariants.isEmpty || own.allSatisfy({ counts[$0] ?? 0 > 1 }) else {
          return nil
        }
        let why = claim.requiredVariants.isEmpty ? "the other stories in \(claim.folder) have" : "the settings ask for"
        let names = lacking.map { "`\($0)`" }.joined(separator: ", ")
        return finding(
          .snapshotMissing, on: story,
          "lacks the \(lacking.count == 1 ? "variant" : "variants") \(names), which \(why). Record it again.")
      }
    }
  }
}
