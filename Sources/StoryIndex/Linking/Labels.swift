import Basics

/// What a convention knows of an image that can make a better label than its variant.
struct LabelHints {
  var test: Test?
  /// The part of the file's name that a dynamic story supplied.
  var suppliedName: String?
  /// For an image that the library only numbered: words of its strategy, and what it draws.
  var words: [String] = []
  /// The variant without that number.
  var unnumberedVariant: String?
}

/// A label for each of one story's images, none of them twice.
///
/// No label is the variant of another image either, so that a name which may be either picks the right images.
func labels(for links: [Link]) -> [String] {
  if links.count == 1, links[0].hints.suppliedName == nil { return [links[0].variant] }
  var labels = plainLabels(for: links)
  if labels.elementsEqual(links, by: { $0 == $1.variant }), labels.uniqued().count == labels.count { return labels }
  let variantCounts = links.map(\.variant).occurrences
  let additions: [(_ link: Link, _ position: Int) -> String?] = [
    { link, _ in link.hints.unnumberedVariant == nil || link.variant == Variants.plain ? nil : link.variant },
    { link, _ in splitScale(link.image.stem).scale.map { "@\($0)x" } },
    { link, _ in link.hints.test?.function.name },
    { link, _ in link.image.path.parentFolder.fileName },
    { link, _ in link.image.path.fileName },
    { link, _ in link.image.path.text },
    { _, position in "(\(position + 1))" },
  ]
  for addition in additions {
    let byLabel = Dictionary(grouping: links.indices) { labels[$0] }
    let unclear = byLabel.filter { label, users in
      let ownUses = users.count { links[$0].variant == label }
      return users.count > 1 || variantCounts[label, default: 0] > ownUses
    }
    if unclear.isEmpty { break }
    for users in unclear.values {
      let added = users.map { addition(links[$0], $0) }
      guard users.count == 1 || Set(added).count > 1 else { continue }
      for (user, text) in zip(users, added) {
        guard let text else { continue }
        labels[user] = labels[user] == Variants.plain && !text.hasPrefix("@") ? text : "\(labels[user]) \(text)"
      }
    }
  }
  return labels
}

private func plainLabels(for links: [Link]) -> [String] {
  let testParts = distinctParts(ofTests: links.compactMap(\.hints.test))
  let wordCounts = links.flatMap { $0.hints.words.uniqued() }.occurrences
  return links.map { link in
    let testPart = link.hints.test.flatMap { testParts[$0] }
    let words = link.hints.words.uniqued().filter { wordCounts[$0] != links.count }
    guard testPart != nil || !words.isEmpty || link.hints.suppliedName != nil else { return link.variant }
    let variant = words.isEmpty ? link.variant : link.hints.unnumberedVariant ?? link.variant
    let parts =
      [testPart, link.hints.suppliedName, variant == Variants.plain ? nil : variant].compactMap { $0 } + words
    return parts.filter { !$0.isEmpty }.uniqued().joined(separator: " ").nonEmpty ?? link.variant
  }
}

/// Where several tests record a story: what the name of each adds to the words that they all start with.
private func distinctParts(ofTests tests: [Test]) -> [Test: String] {
  guard tests.contains(where: { $0 !== tests[0] }) else { return [:] }
  let words = Dictionary(tests.map { ($0, $0.function.name.identifierWords) }) { first, _ in first }
  let first = words[tests[0]] ?? []
  let shared = words.values.map { sharedPrefixCount($0, first) }.min() ?? 0
  return words.compactMapValues { $0.dropFirst(shared).joined(separator: " ").firstLowercased.nonEmpty }
}
