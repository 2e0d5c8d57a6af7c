import Basics
import SourceModel

/// The classes of a workspace, and what Interface Builder can reach in them.
struct ClassTable {
  typealias Part = (path: String, type: ControllerFacts.TypePart)

  private var classes: [String: [Part]] = [:]
  private var parts: [String: [ControllerFacts.TypePart]] = [:]

  init(_ sources: [String: ControllerFacts]) {
    for (path, facts) in sources.sorted(by: { $0.key.precedes($1.key) }) {
      for type in facts.types {
        parts[type.name, default: []].append(type)
        guard type.keyword == .class else { continue }
        for name in [type.name, type.runtimeName].compactMap({ $0 }).uniqued() {
          classes[name, default: []].append((path, type))
        }
      }
    }
  }

  /// Of several targets' namesakes, the closest.
  func declarations(of name: String, near path: String) -> [Part] {
    closest(classes[name] ?? [], to: path, pathOf: \.path)
  }

  /// The class and its superclasses. The last is not declared in the workspace, unless it has no superclass.
  func lineage(of name: String, near path: String) -> [String] {
    let start = declarations(of: name, near: path).first?.type.name ?? name
    let steps = sequence(first: (name: start, path: path)) { step in
      declarations(of: step.name, near: step.path).first.flatMap { part in
        part.type.inherited.first.map { ($0, part.path) }
      }
    }
    return steps.prefix(32).map(\.name)
  }

  func conforms(_ name: String, to wanted: String) -> Bool {
    var (seen, pending) = (Set([name]), [name])
    while let next = pending.popLast() {
      pending += (parts[next] ?? []).flatMap(\.inherited).filter { seen.insert($0).inserted }
    }
    return seen.contains(wanted)
  }

  var hasRoutable: Bool { parts.values.joined().contains { $0.inherited.contains("Routable") } }

  func anyClassHas(selector: String) -> Bool { parts.values.joined().contains { $0.selectors.contains(selector) } }

  /// True only if every superclass is known and none has the outlet or the action.
  func lacks(_ member: String, isOutlet: Bool, in name: String, near path: String) -> Bool {
    let namesakes = declarations(of: name, near: path)
    return (namesakes.isEmpty ? [path] : namesakes.map(\.path)).allSatisfy { path in
      let lineage = lineage(of: name, near: path)
      guard let base = lineage.last, Self.isPlainSystemClass(base), classes[base] == nil,
        !(isOutlet ? Self.systemOutlets : Self.systemActions).contains(member)
      else { return false }
      return !(lineage + Self.systemBases).flatMap { parts[$0] ?? [] }.contains {
        (isOutlet ? $0.properties : $0.selectors).contains(member)
      }
    }
  }

  /// AppKit's other classes bring hundreds of actions, and other frameworks' are not known at all.
  private static func isPlainSystemClass(_ name: String) -> Bool {
    systemBases.contains(name) || ["NSTableCellView", "NSCollectionViewItem"].contains(name)
      || name.hasPrefix("UI")
        && ["Controller", "View", "Cell", "Button", "Label", "Field"].contains(where: name.hasSuffix)
        && uiKitStems.contains { name.hasPrefix("UI" + $0) }
  }

  private static let uiKitStems = [
    "View", "Table", "Collection", "Navigation", "TabBar", "Split", "Page", "Hosting", "Scroll", "Stack", "Image",
    "Text",
    "Button", "Label",
  ]

  private static let systemBases = [
    "NSObject", "UIResponder", "UIView", "UIControl", "UIViewController", "NSResponder", "NSView", "NSViewController",
    "NSWindowController", "WKInterfaceController", "WKUserNotificationInterfaceController",
  ]

  private static let systemOutlets: Set = [
    "view", "delegate", "dataSource", "prefetchDataSource", "dragDelegate", "dropDelegate", "gestureRecognizers",
    "tableView", "collectionView", "navigationItem", "tabBarItem", "searchDisplayController", "contentView",
    "backgroundView", "selectedBackgroundView", "multipleSelectionBackgroundView", "accessoryView",
    "editingAccessoryView",
    "textLabel", "detailTextLabel", "inputView", "inputAccessoryView", "refreshControl", "maskView", "window", "menu",
    "nextKeyView", "nextResponder", "textField", "imageView", "touchBar", "sourceItemView",
  ]

  private static let systemActions: Set = [
    "cut:", "copy:", "paste:", "delete:", "select:", "selectAll:", "print:", "endEditing:", "becomeFirstResponder",
    "resignFirstResponder", "dismissController:", "dismissViewController:", "showWindow:", "close", "cancelOperation:",
    "newWindowForTab:", "dismissController", "popController",
  ]
}
