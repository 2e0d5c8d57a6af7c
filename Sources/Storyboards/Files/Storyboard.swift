import Basics
import SourceModel

/// What the index keeps of one storyboard file. A xib is read into the same form, with no scenes.
package struct Storyboard: Sendable {
  package enum Platform: String, CaseIterable, Sendable {
    case iOS, macOS, watchOS
  }

  package struct Scene: Sendable {
    /// The controller's id, which segues point at.
    package let id: String
    /// The id of the `<scene>` element around the controller.
    let sceneID: String?
    /// The controller's XML tag.
    package let kind: String
    /// What Xcode calls the Storyboard ID, by which code asks for the scene.
    package let identifier: String?
    package let className: String?
    /// Set if the scene only stands for another one.
    package let reference: Reference?
    /// The controller's start tag.
    package let range: TextRange
    package internal(set) var segues: [Segue] = []
    let title: String?

    /// What to call it in a list or a message.
    package var name: String { reference?.name ?? identifier ?? className ?? title ?? kind }
  }

  /// A placeholder for a scene, usually one of another file.
  package struct Reference: Hashable, Sendable {
    /// Nil is the same file.
    package var storyboard: String?
    /// Nil is the initial controller.
    package var identifier: String?
    package var bundle: String?

    /// Such as `Pay/Card`. Nil for a reference that has not been filled in.
    var name: String? { [storyboard, identifier].compactMap { $0 }.joined(separator: "/").nonEmpty }
  }

  package struct Segue: Sendable {
    package let id: String
    package let identifier: String?
    package let kind: String
    package let relationship: String?
    /// The id of a controller, or for an unwind that of its own scene's exit.
    package let destination: String
    package let range: TextRange
    let unwindAction: String?
    /// The `@IBSegueAction` that makes the destination.
    let creationSelector: String?

    package var isUnwind: Bool { kind == "unwind" }

    /// Its destination is a part of its source, as a root, an embedded or a split child is. Tabs stand alone.
    var isContainment: Bool { kind == "embed" || (kind == "relationship" && !isTab) }

    var isTab: Bool { relationship == "viewControllers" || relationship == "tabItems" }
  }

  /// Any element with an id.
  struct Object: Sendable {
    enum Role: Sendable {
      /// Loading the file makes it.
      case instance
      /// File's Owner, or another object that the code which loads a xib passes in. It may be of a subclass.
      case passedIn
      /// The first responder, the exit or the application, whose class only run time knows.
      case proxy
    }

    /// Its XML tag.
    let kind: String
    let scene: Int?
    let role: Role
    /// What Xcode's outline calls it, if it was given a name.
    let label: String?
    /// Nil for a proxy.
    let customClass: CustomClass?
  }

  struct CustomClass: Sendable {
    enum Module: Sendable {
      /// "Inherit Module From Target": Swift of the target that builds the file.
      case inherited
      /// Named, and not known to be another than the file's own.
      case named
      case other
      /// As for a class of Objective-C.
      case unnamed
    }

    let name: String
    let module: Module
    /// The start tag of its object.
    let range: TextRange
  }

  /// An outlet, an action or a binding.
  struct Connection: Sendable {
    /// Its XML tag, with an outlet collection counted as an `outlet`.
    let kind: String
    /// The property or the selector.
    let name: String
    /// The ids of the objects at its two ends.
    let source: String
    let destination: String
    /// Nil in a xib.
    let scene: Int?
    let range: TextRange

    /// An outlet is a property of its source, and an action is a method of its destination. Nil for a binding.
    var end: (object: String, member: ClassMember)? {
      switch kind {
      case "outlet": (source, .property(name))
      case "action": (destination, .selector(name))
      default: nil
      }
    }
  }

  package let path: WorkspacePath
  package internal(set) var platform = Platform.iOS
  package internal(set) var initialID: String?
  package internal(set) var isLaunchScreen = false
  package internal(set) var scenes: [Scene] = []
  /// Why the file cannot be read. It then has no scenes, and nothing that names it is called broken.
  var problem: Finding?
  /// By id.
  var objects: [String: Object] = [:]
  var connections: [Connection] = []
  var scenesByIdentifier: [String: [Int]] = [:]
  var scenesByClassName: [String: [Int]] = [:]

  package var name: String { path.stem }

  var isXib: Bool { path.fileExtension == "xib" }

  package var isValid: Bool { problem == nil }

  package var isTiedToCode: Bool {
    if !connections.isEmpty || scenes.contains(where: { !$0.segues.isEmpty }) { return true }
    return objects.values.contains { $0.customClass != nil }
  }

  var pathWithoutLanguage: WorkspacePath { path.withoutLanguageFolder }

  /// The folder that holds it, or that holds its `.lproj` folder.
  var home: WorkspacePath { pathWithoutLanguage.parentFolder }

  /// The index of the scene whose controller has this id.
  package func scene(withID id: String?) -> Int? {
    guard let id, let scene = objects[id]?.scene, scenes[scene].id == id else { return nil }
    return scene
  }

  /// The index of the scene with this Storyboard ID, or without one that of the initial scene.
  func scene(identified identifier: String?) -> Int? {
    guard let identifier else { return scene(withID: initialID) }
    return scenesByIdentifier[identifier]?.first
  }

  /// Whether just one scene has this Storyboard ID or this class.
  package func hasOneScene(named name: String) -> Bool {
    let byIdentifier = scenesByIdentifier[name, default: []].prefix(2)
    let byClass = scenesByClassName[name, default: []].prefix(2)
    return Set(byIdentifier + byClass).count == 1
  }

  /// The app is launched through such a scene, by the file's name, so it must stay in its file.
  func isPinned(_ scene: Int) -> Bool { scenes[scene].id == initialID || scenes[scene].kind == "application" }
}

extension WorkspacePath {
  /// Whether this file lies directly in a folder such as `fr.lproj` or `Base.lproj`.
  var isInLanguageFolder: Bool { parentFolder.text.hasSuffix(".lproj") }

  /// `App/Main.storyboard` for `App/Base.lproj/Main.storyboard`.
  var withoutLanguageFolder: WorkspacePath {
    isInLanguageFolder ? parentFolder.parentFolder.appendingPath(fileName) : self
  }
}
