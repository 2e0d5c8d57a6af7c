import Basics

// The elements of a storyboard or a xib that name a class, an outlet or an action.
extension StoryboardIndex {
  package struct Element {
    /// The class, the property or the selector.
    package let name: String
    /// Such as `File's Owner`, `tableViewCell` or `outlet of SeedCell`.
    package let role: String
    /// Its start tag.
    package let range: TextRange
    /// Nil unless it is Swift of this workspace.
    package let declaration: Place?
    /// An object's outlets and actions, or a connection's two ends.
    package let details: [String]
  }

  package func element(at position: TextPosition, in path: WorkspacePath) -> Element? {
    guard let file = (xibs + boards).first(where: { $0.path == path }) else { return nil }
    if let connection = file.connections.first(where: { $0.range.touches(position) }) {
      return element(for: connection, in: file)
    }
    // Where two tags touch, the position belongs to the one that starts there.
    let touched = file.objectsWithClasses.last { $0.customClass.range.touches(position) }
    return touched.map { element(for: $0, in: file) }
  }

  private func element(for found: Storyboard.ObjectWithClass, in file: Storyboard) -> Element {
    let name = found.customClass.name
    let connections = file.connections.filter { $0.end?.object == found.id }
    return Element(
      name: name, role: found.object.label ?? found.object.kind, range: found.customClass.range,
      declaration: declaration(ofClass: name, near: file.path),
      details: connections.map { "\($0.kind) \($0.name)" }.uniqued())
  }

  private func element(for connection: Storyboard.Connection, in file: Storyboard) -> Element? {
    guard let end = connection.end else { return nil }
    let className = file.objects[end.object]?.customClass?.name
    let ends = "\(file.name(ofObject: connection.source)) → \(file.name(ofObject: connection.destination))"
    return Element(
      name: connection.name, role: "\(connection.kind) of \(file.name(ofObject: end.object))", range: connection.range,
      declaration: className.flatMap { classes.declaration(of: end.member, in: $0, near: file.path) },
      details: [ends])
  }
}

extension Storyboard {
  struct ObjectWithClass {
    let id: String
    let object: Object
    let customClass: CustomClass
  }

  /// In the order of the file.
  var objectsWithClasses: [ObjectWithClass] {
    let found = objects.compactMap { id, object in
      object.customClass.map { ObjectWithClass(id: id, object: object, customClass: $0) }
    }
    return found.sorted { $0.customClass.range.start < $1.customClass.range.start }
  }

  fileprivate func name(ofObject id: String) -> String {
    guard let object = objects[id] else { return "nothing" }
    return object.customClass?.name ?? object.label ?? object.kind
  }
}
