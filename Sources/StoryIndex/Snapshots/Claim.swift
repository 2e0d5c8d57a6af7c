import Basics

package enum Convention: String, Sendable {
  case pattern
  case snapshotTestCase = "ios-snapshot-test-case"
  case snapshotTesting = "swift-snapshot-testing"
  case prefire, playbook, emerge
  case doorDash = "doordash"
  case componentStoryVariant = "component-story-variant"
}

/// What one convention makes of one folder. An image that is neither linked nor an orphan is unknown.
struct Claim {
  struct Link {
    let image: String
    let story: Int
    let variant: String
    /// Stories of one group are recorded alike, so each should have the variants that the others have.
    var group: String? = ""
  }

  struct Expectation {
    let story: Int
    /// The file that a test will look for. It is missing unless the story has some other image here.
    var example: String?
    /// The example itself is missing, whatever else the story has.
    var isExact = false
  }

  var convention: Convention
  let folder: String
  var links: [Link] = []
  var orphans: [(image: String, reason: String)] = []
  var expected: [Expectation] = []
  var collisions: [(stories: [Int], file: String)] = []
  var skipped: [(story: Int, reason: String)] = []
  /// The variants that every story must have, in display order.
  var requiredVariants: [String] = []

  init(_ convention: Convention, folder: String) { (self.convention, self.folder) = (convention, folder) }

  mutating func link(_ image: Image, to stories: [Int], variant: String, group: String? = "") {
    for story in stories {
      links.append(Link(image: image.path, story: story, variant: variant.nonEmpty ?? "default", group: group))
    }
  }

  /// Notes the stories of each key that one build can hold together.
  mutating func findCollisions(in keys: [String: [Int]], stories: [Story], file: (String) -> String) {
    for (key, owners) in keys where owners.count > 1 {
      let owners = owners.uniqued().prefix(64)
      let meeting = owners.filter { one in owners.contains { $0 != one && stories[$0].coexists(with: stories[one]) } }
      if !meeting.isEmpty { collisions.append((meeting, file(key))) }
    }
  }

  var sortedLinks: [Link] {
    let byVariant = Dictionary(grouping: links, by: \.variant)
    return (requiredVariants + byVariant.keys.sorted(by: Variants.precedes)).uniqued().flatMap { byVariant[$0] ?? [] }
  }

  /// Images of a scale that only one story has, each with the scale of all the others.
  var staleImages: [String: Int] {
    guard convention == .snapshotTestCase || convention == .pattern else { return [:] }
    let byScale = Dictionary(grouping: links) { scale(ofImage: $0.image) }
    guard byScale.count == 2, let usual = byScale.max(by: { $0.value.count < $1.value.count }),
      let odd = byScale.first(where: { $0.key != usual.key })?.value, odd.count < usual.value.count,
      let story = Set(odd.map(\.story)).only, usual.value.contains(where: { $0.story != story })
    else { return [:] }
    return Dictionary(odd.map { ($0.image, usual.key) }) { first, _ in first }
  }
}

/// The `N` of a name that ends in `@Nx`, else what the file records, else 1.
package func scale(ofImage path: String, density: Int? = nil) -> Int { splitScale(path.stem).scale ?? density ?? 1 }

func splitScale(_ stem: String) -> (name: String, scale: Int?) {
  guard let (name, suffix) = stem.cut(atLast: "@"), let scale = suffix.withoutSuffix("x")?.asNumber,
    (1...9).contains(scale)
  else { return (stem, nil) }
  return (name, scale)
}

/// What `status` says of a folder of images.
package struct SnapshotFolder: Sendable {
  package let path: String
  package let convention: Convention?
  package let linked: Int
  package let orphans: Int
  package let unknown: Int
}
