/// An entry of `stories/views`.
package struct ViewInfo: JSONRepresentable {
  package let name: String
  package let path: String
  package let location: Location
  package let documentation: String?
  /// The ids of the stories that show it.
  package let stories: [String]
  package let snapshots: Int
  package let uses: Int

  package init(
    name: String, path: String, location: Location, documentation: String?, stories: [String], snapshots: Int, uses: Int
  ) {
    self.name = name
    self.path = path
    self.location = location
    self.documentation = documentation
    self.stories = stories
    self.snapshots = snapshots
    self.uses = uses
  }

  package init(_ json: JSON) throws {
    self.init(
      name: json["name"].text, path: json["path"].text, location: try Location(json["location"]),
      documentation: json["documentation"].string, stories: json["stories"].elements.map(\.text),
      snapshots: json["snapshots"].int ?? 0, uses: json["uses"].int ?? 0)
  }

  package var json: JSON {
    [
      "name": name.json, "path": path.json, "location": location.json, "documentation": documentation.json,
      "stories": stories.json, "snapshots": snapshots.json, "uses": uses.json,
    ]
  }
}
