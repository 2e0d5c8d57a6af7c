import Basics
import SourceModel

/// The stories about one view, whatever their files and test classes are called.
package struct Component {
  package let name: String
  /// The `component` names of its stories. The one that it is named after comes first.
  package let members: [String]
  package let stories: [Story]
  package let view: DeclaredType?

  /// Where people would look for it: beside its view rather than among its tests.
  var folder: WorkspacePath {
    let declared = stories.first { $0.kind != .test }
    return (view?.path ?? declared?.path ?? stories.first?.path ?? .root).parentFolder
  }

  var hasSnapshots: Bool { stories.contains { !$0.snapshots.isEmpty } }

  /// With only the stories that have each word in their own names and path, or in those of the view that they show.
  /// Nil if none has.
  package func narrowed(to query: Query, in views: ViewIndex) -> Component? {
    guard !query.isEmpty else { return self }
    let kept = stories.filter { story in
      let showsView = story.path == view?.path || views.types(shownBy: story).contains { $0 == view }
      if story.matches(query, orView: showsView ? view : nil) { return true }
      // One file or class may have the stories of several views.
      return story.matches(query, orView: views.subject(of: [story], named: story.component))
    }
    guard !kept.isEmpty else { return nil }
    let keptMembers = Set(kept.map(\.component))
    return Component(name: name, members: members.filter(keptMembers.contains), stories: kept, view: view)
  }
}

extension Story {
  private static let wordsOfAnyView: Set = ["view", "controller"]

  fileprivate func matches(_ query: Query, orView view: DeclaredType?) -> Bool {
    guard let view else { return matches(query) }
    // A test of a screen from a factory may name only a part of it. That part's folder must not publish the screen.
    let words = Set(view.name.lastName.identifierWords.map { $0.lowercased() }).subtracting(Self.wordsOfAnyView)
    let isOfView =
      kind != .test
      || !words.isDisjoint(
        with: title.replacingAll(" ", with: "_").replacingAll("/", with: "_").identifierWords.map { $0.lowercased() })
    return matches(query.missing(from: isOfView ? "\(view.name) \(view.path)" : view.name))
  }
}

extension ViewIndex {
  /// Each of `stories` is in one component, with all that have the same `component` name.
  package func components(of stories: [Story]) -> [Component] {
    let byName = stories.grouped(by: \.component)
    var components: [Component] = []
    var byView: [DeclaredType: [String]] = [:]
    for (name, members) in byName {
      if let view = subject(of: members, named: name) {
        byView[view, default: []].append(name)
      } else {
        components.append(Component(name: name, members: [name], stories: members, view: nil))
      }
    }
    for (view, names) in byView {
      let own = view.name.lastName
      let members = names.filter { $0 == own } + names.filter { $0 != own }.sorted()
      let name = members.only ?? (names.contains(own) ? own : view.name)
      let gathered = members.flatMap { byName[$0] ?? [] }
      components.append(Component(name: name, members: members, stories: gathered, view: view))
    }
    return components
  }

  /// The view that these stories are about. A wrong one is worse than none, and stories also show mere containers.
  fileprivate func subject(of stories: [Story], named name: String) -> DeclaredType? {
    // A nested type that is no view, such as a group of localised strings, has its name by chance.
    let shown = stories.flatMap(types(shownBy:)).filter { types.isView($0) || !$0.name.includes(".") }
    if let namesake = shown.first(where: { $0.name.lastName == name }) { return namesake }
    let counts = shown.occurrences
    let usual = shown.uniqued().filter { counts[$0, default: 0] * 2 > stories.count }
    let words = name.identifierWords
    let likeness = { (type: DeclaredType) in sharedPrefixCount(type.name.identifierWords, words) }
    let files = Set(stories.map(\.path))
    let neighbours = usual.filter { files.contains($0.path) && !$0.isPrivate }
    let areTests = stories.allSatisfy { $0.kind == .test }
    // One word in common, such as a project's prefix, is chance. Half of the name is not.
    let alike = usual.filter { likeness($0) > 0 && likeness($0) * 2 >= words.count }
    if let closest = alike.max(by: { likeness($0) < likeness($1) }) { return closest }
    return areTests ? usual.only : neighbours.only
  }
}
