import Basics
import Incremental
import SourceModel

/// Playbook: `<directory>/<device>/<category>/<title>.png`.
struct PlaybookConvention: Convention {
  private let lookups: Lookups
  /// Those with a category and a title that are both written out.
  private let named: Table<Story>
  // These go by names as a Mac compares them.
  /// By `<category>/<title>`.
  private let byPath: Lookup<String, Story>
  /// By title. A scenario made in a helper may be added to any category.
  private let withoutCategory: Lookup<String, Story>
  private let dynamicByCategory: Lookup<String, Story>
  /// These can have any category and any title.
  private let ownersOfAnything: Table<Story>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    let scenarios = lookups.stories.table.filter { $0.kind == .scenario }
    named = scenarios.filter { !$0.isDynamic && !$0.isNamedAfterItsFile }
    byPath = named.lookup { [Self.path(of: $0).diskKey] }
    withoutCategory = scenarios.lookup {
      !$0.isDynamic && $0.isNamedAfterItsFile ? [Sanitizer.playbook($0.name).diskKey] : []
    }
    dynamicByCategory = scenarios.lookup { $0.isDynamic ? [Sanitizer.playbook($0.component).diskKey] : [] }
    ownersOfAnything = scenarios.filter {
      $0.isDynamic && ($0.isNamedAfterItsFile || $0.candidate.hasComputedComponent)
    }
  }

  func home(of folder: ImageFolder) -> WorkspacePath? {
    named.isEmpty || !folder.path.text.includes("/") ? nil : folder.path.parentFolder.parentFolder
  }

  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    guard let story = owner.story else { return [] }
    let path = WorkspacePath(Self.path(of: story))
    return [
      Spelling(.name, path.fileName, at: .start, rule: "title"),
      Spelling(.folder, path.parentFolder.text, at: .folderName, rule: "category"),
    ]
  }

  func claim(_ home: ImageHome) -> Claim? {
    let devices = home.folders.grouped(by: \.path.parentFolder).filter { _, categories in
      categories.contains { folder in folder.images.contains { byPath.contains(Self.key(of: $0)) } }
    }
    guard !devices.isEmpty else { return nil }
    var claim = Claim(.playbook, folder: home.path)
    var isExport = false
    for (device, categories) in devices.sorted(by: { $0.key < $1.key }) {
      let linksBefore = claim.links.count
      let leftovers = categories.flatMap { link($0, device: device.fileName, in: &claim) }
      // Pictures for a README can have the same shape, and the others beside them are nobody's orphans.
      let isDevice = device.text.includes("portrait") || device.text.includes("landscape")
      let isMostlyExplained = claim.links.count - linksBefore > leftovers.count * 2
      guard isDevice || isMostlyExplained && devices.count > 1 else { continue }
      isExport = true
      for image in leftovers { claim.addOrphan(image, because: "no scenario has this category and title") }
    }
    if isExport { expectEveryScenario(in: &claim) }
    return claim
  }

  /// Returns the images that no scenario can own.
  private func link(_ folder: ImageFolder, device: String, in claim: inout Claim) -> [Image] {
    let category = folder.path.fileName
    let group = VariantGroup.folder(claim.folder)
    var leftovers: [Image] = []
    for image in folder.images {
      let dynamic = dynamicByCategory[category.diskKey].first {
        image.stem.hasDiskPrefix(Sanitizer.playbook($0.candidate.name.prefix))
      }
      let inCategory = byPath[Self.key(of: image)]
      let owners = inCategory.isEmpty ? withoutCategory[image.stem.diskKey] : inCategory
      if !owners.isEmpty {
        claim.link(image, to: owners, variant: device, group: group)
      } else if let dynamic {
        claim.link(image, to: [dynamic], variant: device, group: group, hints: LabelHints(suppliedName: image.stem))
      } else if ownersOfAnything.isEmpty {
        leftovers.append(image)
      }
    }
    return leftovers
  }

  private func expectEveryScenario(in claim: inout Claim) {
    let modules = Set(claim.linkedStories.map { module(of: $0.path, seenFrom: claim.folder) })
    let stories = modules.sorted().flatMap { lookups.stories(inModule: $0, seenFrom: claim.folder) }
    let exported = stories.filter { $0.kind == .scenario && !$0.isDynamic && !$0.isNamedAfterItsFile }
    for rivals in NameTable(exported, name: Self.path).entries.values {
      let fileName = Self.path(of: rivals[0]) + ".png"
      for story in rivals { claim.expect(story, fileName: "*/" + fileName) }
      // The same title twice is a duplicate, which has a finding of its own.
      if Set(rivals.map(\.title)).count > 1 { claim.addCollision(of: rivals, fileName: fileName) }
    }
  }

  private static func key(of image: Image) -> String { "\(image.path.parentFolder.fileName)/\(image.stem)".diskKey }

  private static func path(of story: Story) -> String {
    Sanitizer.playbook(story.component) + "/" + Sanitizer.playbook(story.name)
  }
}
