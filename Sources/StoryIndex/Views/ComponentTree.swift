import Basics

/// A component with the folders that it is listed under, outermost first.
package struct PlacedComponent {
  package let component: Component
  package let folders: [String]
}

/// Arranges components by their modules and folders, without the levels that would tell nothing apart.
package struct ComponentTree {
  /// A component, and the folders that are left between it and the level at hand.
  private struct Entry {
    let component: Component
    let below: ArraySlice<String>
  }

  /// One line of a level: a folder with all that it holds, or a component.
  private struct Row {
    let name: String
    let isFolder: Bool
    let placed: [PlacedComponent]
    let order: Order

    init(name: String, isFolder: Bool, placed: [PlacedComponent]) {
      self.name = name
      self.isFolder = isFolder
      self.placed = placed
      let hasSnapshots = placed.first?.component.hasSnapshots == true
      order = Order(hasSnapshots: hasSnapshots, isFolder: isFolder)
    }

    static func precedes(_ left: Row, _ right: Row) -> Bool {
      if left.order != right.order { return left.order < right.order }
      return left.spellings.lexicographicallyPrecedes(right.spellings)
    }

    private var spellings: [String] { [name.lowercased(), name, placed.first?.component.members.first ?? ""] }
  }

  private enum Order: Comparable {
    case picturedFolder, picturedComponent, folder, component

    init(hasSnapshots: Bool, isFolder: Bool) {
      if hasSnapshots {
        self = isFolder ? .picturedFolder : .picturedComponent
      } else {
        self = isFolder ? .folder : .component
      }
    }
  }

  /// Folders that a build tool asks for, and that say nothing of what they hold.
  private static let silentNames: Set = ["Sources", "Source", "src"]
  /// Deeper folders are merged, which bounds the recursion.
  private static let deepest = 16

  /// In the order of a walk through the tree, where what has pictures comes first.
  package let placed: [PlacedComponent]

  package init(_ components: [Component]) {
    let entries = components.map { component in
      let names = component.folder.names.filter { !Self.silentNames.contains($0) }
      return Entry(component: component, below: names.prefix(Self.deepest))
    }
    placed = Self.place(Self.descending(entries).entries, under: [])
  }

  private static func place(_ entries: [Entry], under folders: [String]) -> [PlacedComponent] {
    var rows: [Row] = []
    for (folder, members) in Dictionary(grouping: entries, by: \.below.first) {
      // A module is worth naming even for one component. A folder inside it is not.
      guard folder != nil, members.count > 1 || folders.isEmpty else {
        rows += members.map { row(for: $0.component, under: folders) }
        continue
      }
      let chain = descending(members)
      let name = (members.count > 1 ? chain.names : Array(chain.names.prefix(1))).joined(separator: "/")
      rows.append(Row(name: name, isFolder: true, placed: place(chain.entries, under: folders + [name])))
    }
    return rows.sorted(by: Row.precedes).flatMap(\.placed)
  }

  private static func row(for component: Component, under folders: [String]) -> Row {
    Row(name: component.name, isFolder: false, placed: [PlacedComponent(component: component, folders: folders)])
  }

  /// Goes down through the folders that all the entries share.
  private static func descending(_ entries: [Entry]) -> (names: [String], entries: [Entry]) {
    let first = entries.first?.below ?? []
    let shared = entries.map { sharedPrefixCount($0.below, first) }.min() ?? 0
    let lowered = entries.map { Entry(component: $0.component, below: $0.below.dropFirst(shared)) }
    return (names: Array(first.prefix(shared)), entries: lowered)
  }
}
