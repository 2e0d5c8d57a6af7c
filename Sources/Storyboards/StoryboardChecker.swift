import Basics
import SourceModel

/// Finds the strings in storyboards and in Swift that would fail at run time.
package struct StoryboardChecker {
  private let index: StoryboardIndex
  /// Whether a storyboard of this name lies where the index does not look, as in a dependency.
  private let existsElsewhere: (String) -> Bool
  /// Some Swift was not read, and an extension there may have any member.
  private let hasUnreadSources: (_ near: String) -> Bool

  package init(
    _ index: StoryboardIndex, existsElsewhere: @escaping (String) -> Bool, hasUnreadSources: @escaping (String) -> Bool
  ) {
    (self.index, self.existsElsewhere, self.hasUnreadSources) = (index, existsElsewhere, hasUnreadSources)
  }

  package func findings(translations: [Translations]) -> [Finding] {
    let inSwift = index.sources.flatMap { path, facts in facts.uses.compactMap { finding(for: $0, in: path) } }
    let inFiles = index.boards.indices.flatMap { board in
      [index.boards[board].problem].compactMap { $0 } + index.scenes(in: board).flatMap(findings(for:))
        + index.boards[board].connections.compactMap { finding(for: $0, in: index.boards[board]) }
    }
    return inSwift + inFiles + translations.flatMap(staleKeys)
  }

  private func advice(_ name: String, among targets: [StoryboardIndex.Target], otherwise: String) -> String {
    nearestSpelling(to: name, among: targets.compactMap(index.name)).map { "Did you mean `\($0)`?" } ?? otherwise
  }

  private func missingFile(_ name: String, path: String, range: TextRange) -> Finding? {
    guard !existsElsewhere(name), !index.boards.contains(where: { $0.name == name }) else { return nil }
    let advice = advice(
      name, among: index.boards.indices.map { .init(board: $0) }, otherwise: "Add it, or correct the name.")
    return Finding(.storyboardMissing, path: path, range: range, "There is no `\(name).storyboard`. \(advice)")
  }

  private func missingScene(_ identifier: String?, in boards: [Int], path: String, range: TextRange) -> Finding {
    let files = boards.map { index.boards[$0].path }.joined(separator: " or ")
    var message = "\(files) has no initial controller. Mark one, or ask for a scene by its identifier."
    if let identifier {
      let home = index.allScenes.first { index[$0]?.identifier == identifier }.map {
        "It is in \(index.boards[$0.board].path)."
      }
      let advice =
        home ?? advice(identifier, among: boards.flatMap(index.scenes), otherwise: "Give a scene that Storyboard ID.")
      message = "\(files) has no scene `\(identifier)`. \(advice)"
    }
    return Finding(.sceneMissing, path: path, range: range, message)
  }

  private func finding(for use: StoryboardUse, in path: String) -> Finding? {
    let meaning = index.meaning(of: use, in: path)
    guard meaning.isComplete, meaning.targets.isEmpty else { return nil }
    let name = meaning.name ?? ""
    switch use.kind {
    case .file: return missingFile(name, path: path, range: use.range)
    case .scene:
      return missingScene(meaning.name, in: index.files(of: use, in: path)?.boards ?? [], path: path, range: use.range)
    default:
      let otherwise = use.kind == .segue ? "Give a segue that identifier." : "This test is never true; remove it."
      let message =
        "No scene of \(use.scope) or a subclass has a segue `\(name)`. \(advice(name, among: meaning.candidates, otherwise: otherwise))"
      return name.isEmpty && use.kind == .segueTest
        ? nil : Finding(.segueMissing, path: path, range: use.range, message)
    }
  }

  private func findings(for target: StoryboardIndex.Target) -> [Finding] {
    let board = index.boards[target.board]
    guard let scene = index[target] else { return [] }
    var findings = scene.segues.compactMap { finding(for: $0, of: scene, in: board) }
    guard let reference = scene.reference, reference.bundle == nil, reference.storyboard ?? reference.identifier != nil
    else {
      return findings
    }
    let boards = index.boards(referredToBy: reference, in: target.board)
    if boards.isEmpty {
      findings += [missingFile(reference.storyboard ?? "", path: board.path, range: scene.range)].compactMap { $0 }
    } else if boards.allSatisfy({
      index.boards[$0].isValid && index.boards[$0].scene(identified: reference.identifier) == nil
    }) {
      findings.append(missingScene(reference.identifier, in: boards, path: board.path, range: scene.range))
    }
    return findings
  }

  private func finding(for segue: Storyboard.Segue, of scene: Storyboard.Scene, in board: Storyboard) -> Finding? {
    let report = { (code: Finding.Code, message: String) in Finding(code, path: board.path, range: segue.range, message)
    }
    guard board.objects[segue.destination] != nil else {
      return report(
        .sceneMissing, "This segue leads to `\(segue.destination)`, which is not in the file. Remove or reconnect it.")
    }
    if let action = segue.unwindAction, !index.classes.anyClassHas(selector: action), !hasUnreadSources(""),
      allControllersAreKnown
    {
      return report(.actionMissing, "No controller has the unwind action `\(action)`. Add it, or reconnect the segue.")
    }
    // A container may answer for its child.
    guard let selector = segue.creationSelector, !index.classes.anyClassHas(selector: selector),
      let name = classLacking(selector, isOutlet: false, board.objects[scene.id], in: board)
    else { return nil }
    return report(
      .actionMissing, "\(name) has no `@IBSegueAction` for `\(selector)`. Add it, or remove the connection.")
  }

  private var allControllersAreKnown: Bool {
    index.allScenes.allSatisfy { scene in
      index[scene]?.className.map {
        index.classes.lacks("", isOutlet: false, in: $0, near: index.boards[scene.board].path)
      } ?? true
    }
  }

  private func finding(for connection: Storyboard.Connection, in board: Storyboard) -> Finding? {
    guard connection.kind == "outlet" || connection.kind == "action" else { return nil }
    let isOutlet = connection.kind == "outlet"
    let report = { (message: String) in
      Finding(isOutlet ? .outletMissing : .actionMissing, path: board.path, range: connection.range, message)
    }
    let subject = "The \(connection.kind) `\(connection.name)`"
    guard let destination = board.objects[connection.destination] else {
      // Negative ids are AppKit's proxies.
      return connection.destination.hasPrefix("-")
        ? nil : report("\(subject) leads to nothing in the file. Remove or reconnect it.")
    }
    if let other = destination.scene, other != connection.scene, !destination.isProxy {
      return report(
        "\(subject) leads into another scene, \(board.scenes[other].name), which is not loaded with this one. Reconnect it."
      )
    }
    let owner = isOutlet ? board.objects[connection.source] : destination
    return classLacking(connection.name, isOutlet: isOutlet, owner, in: board).map {
      report(
        "\($0) has no \(isOutlet ? "property" : "method") for the \(connection.kind) `\(connection.name)`. Add it, or remove the connection."
      )
    }
  }

  private func classLacking(_ member: String, isOutlet: Bool, _ object: Storyboard.Object?, in board: Storyboard)
    -> String?
  {
    guard let object, !object.isProxy, object.foreignModule == nil else { return nil }
    let isPlainController = board.platform == .iOS && ["viewController", "tableViewController"].contains(object.kind)
    guard let name = object.className ?? (isPlainController ? "UIViewController" : nil),
      index.classes.lacks(member, isOutlet: isOutlet, in: name, near: board.path),
      !index.classes.declarations(of: name, near: board.path).contains(where: { hasUnreadSources($0.path.parentFolder) }
      )
    else { return nil }
    return name
  }

  private func staleKeys(in translations: Translations) -> [Finding] {
    let boards = index.boards.filter(translations.belongs)
    guard let board = boards.first, boards.allSatisfy(\.isValid) else { return [] }
    return translations.entries.filter { entry in boards.allSatisfy { $0.objects[entry.objectID] == nil } }.map {
      let message = "`\($0.key)` names no object in \(board.path.fileName). Delete the entry."
      return Finding(.translationStale, path: translations.path, range: $0.range, message)
    }
  }
}
