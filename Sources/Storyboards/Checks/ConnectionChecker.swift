import Basics
import SourceModel

/// Checks that the segues, outlets and actions of a storyboard or a xib have an object and a member at their ends.
struct ConnectionChecker {
  private let classes: ClassTable
  private let hasUnreadSources: (_ folder: WorkspacePath) -> Bool
  private let objectiveCNames: Set<String>
  private let categoryMayHave: (ClassMember) -> Bool
  /// No scene has a class that may inherit something out of sight.
  private let areAllControllersKnown: Bool

  init(
    _ index: StoryboardIndex, objectiveCNames: Set<String>, categoryMayHave: @escaping (ClassMember) -> Bool,
    hasUnreadSources: @escaping (WorkspacePath) -> Bool
  ) {
    self.categoryMayHave = categoryMayHave
    classes = index.classes
    self.objectiveCNames = objectiveCNames
    self.hasUnreadSources = hasUnreadSources
    areAllControllersKnown = index.boards.allSatisfy { board in
      let classNames = board.scenes.compactMap(\.className)
      return classNames.allSatisfy { index.classes.knowsAllMembers(of: $0, near: board.path) }
    }
  }

  // MARK: Segues

  func finding(for segue: Storyboard.Segue, of scene: Storyboard.Scene, in board: Storyboard) -> Finding? {
    guard board.objects[segue.destination] != nil else {
      let message = "This segue leads to `\(segue.destination)`, which is not in the file. Remove or reconnect it."
      return Finding(.sceneMissing, path: board.path, range: segue.range, message).about(segue.id)
    }
    guard let message = missingUnwindAction(of: segue) ?? missingCreationAction(of: segue, from: scene, in: board)
    else { return nil }
    return Finding(.actionMissing, path: board.path, range: segue.range, message).about(segue.id)
  }

  /// Any controller may answer an unwind, so all of them have to be known.
  private func missingUnwindAction(of segue: Storyboard.Segue) -> String? {
    guard let action = segue.unwindAction, !classes.anyClassHas(.selector(action)) else { return nil }
    guard areAllControllersKnown, !hasUnreadSources(.root), !categoryMayHave(.selector(action)) else { return nil }
    return "No controller has the unwind action `\(action)`. Add it, or reconnect the segue."
  }

  private func missingCreationAction(of segue: Storyboard.Segue, from scene: Storyboard.Scene, in board: Storyboard)
    -> String?
  {
    // A container may answer for its child.
    guard let selector = segue.creationSelector, !classes.anyClassHas(.selector(selector)) else { return nil }
    guard let className = classLacking(.selector(selector), ofObject: scene.id, in: board) else { return nil }
    return "\(className) has no `@IBSegueAction` for `\(selector)`. Add it, or remove the connection."
  }

  // MARK: Outlets and actions

  func finding(for connection: Storyboard.Connection, in board: Storyboard) -> Finding? {
    let code: Finding.Code
    switch connection.kind {
    case "outlet": code = .outletMissing
    case "action": code = .actionMissing
    default: return nil
    }
    guard let message = problem(with: connection, in: board) else { return nil }
    return Finding(code, path: board.path, range: connection.range, message).about(connection.name)
  }

  private func problem(with connection: Storyboard.Connection, in board: Storyboard) -> String? {
    let subject = "\(connection.kind) `\(connection.name)`"
    guard let destination = board.objects[connection.destination] else {
      // Negative ids are AppKit's proxies.
      if connection.destination.hasPrefix("-") { return nil }
      return "The \(subject) leads to nothing in the file. Remove or reconnect it."
    }
    if let other = destination.scene, other != connection.scene, destination.role != .proxy {
      let sceneName = board.scenes[other].name
      return "The \(subject) leads into another scene, \(sceneName), which is not loaded with this one. Reconnect it."
    }
    guard let end = connection.end, let className = classLacking(end.member, ofObject: end.object, in: board) else {
      return nil
    }
    let needed = connection.kind == "outlet" ? "property" : "method"
    return "\(className) has no \(needed) for the \(subject). Add it, or remove the connection."
  }

  // MARK: Classes

  /// The name of an object's class, if that class provably lacks the member.
  private func classLacking(_ member: ClassMember, ofObject id: String, in board: Storyboard) -> String? {
    guard let object = board.objects[id], let name = checkableClass(of: object, in: board),
      classes.lacks(member, in: name, near: board.path)
    else { return nil }
    let declarations = classes.declarations(of: name, near: board.path)
    if object.role == .passedIn {
      // The code that loads a xib may pass in an object of any subclass.
      if declarations.isEmpty || classes.anySubclass(of: name, has: member, near: board.path) { return nil }
    }
    let mayHaveUnreadExtension = declarations.contains { hasUnreadSources($0.path.parentFolder) }
    return mayHaveUnreadExtension || categoryMayHave(member) ? nil : name
  }

  private func checkableClass(of object: Storyboard.Object, in board: Storyboard) -> String? {
    if let custom = object.customClass {
      let mayBeObjectiveC = custom.module == .unnamed && objectiveCNames.contains(custom.name)
      return custom.module == .other || mayBeObjectiveC ? nil : custom.name
    }
    return SystemClasses.plainClass(ofTag: object.kind, on: board.platform)
  }
}
