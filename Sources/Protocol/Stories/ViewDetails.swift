/// Asks for all that is known of one view.
package struct ViewRequest: Request {
  package typealias Result = ViewDetails
  package static let method = "stories/view"

  /// An id, or a name with the types around it or without.
  package let name: String

  package init(name: String) { self.name = name }
}

package struct ViewDetails: WireValue {
  @Flattened package var view: ViewInfo
  @Flattened package var usage: ViewUsage
  package let madeOf: [ViewLink]
  package let usedBy: [ViewLink]
  /// The ids of the stories that show it inside another view.
  package let appearsIn: [String]
  /// One each of the first few of its own stories, or else of those that it appears in.
  package let pictures: [StoryPicture]

  package init(
    view: ViewInfo, usage: ViewUsage, madeOf: [ViewLink], usedBy: [ViewLink], appearsIn: [String],
    pictures: [StoryPicture]
  ) {
    self.view = view
    self.usage = usage
    self.madeOf = madeOf
    self.usedBy = usedBy
    self.appearsIn = appearsIn
    self.pictures = pictures
  }
}

/// How to use a view.
package struct ViewUsage: WireValue {
  package let access: String
  /// Such as `struct Tag: View`.
  package let heading: String
  /// With its factories, and the shorthands that apply it.
  package let initializers: [SignatureInfo]
  /// The methods and properties that set it up afterwards.
  package let members: [SignatureInfo]
  package let choices: [ChoiceInfo]
  package let examples: [ExampleInfo]

  package init(
    access: String, heading: String, initializers: [SignatureInfo], members: [SignatureInfo], choices: [ChoiceInfo],
    examples: [ExampleInfo]
  ) {
    self.access = access
    self.heading = heading
    self.initializers = initializers
    self.members = members
    self.choices = choices
    self.examples = examples
  }
}

package struct SignatureInfo: WireValue {
  package let signature: String
  package let parameters: [ParameterInfo]

  package init(signature: String, parameters: [ParameterInfo]) {
    self.signature = signature
    self.parameters = parameters
  }
}

package struct ParameterInfo: WireValue {
  /// `_` if calls write none.
  package let label: String
  /// Empty for a property whose value gives it its type.
  package let type: String
  package let `default`: String?

  package init(label: String, type: String, defaultValue: String?) {
    self.label = label
    self.type = type
    self.default = defaultValue
  }
}

/// The cases and factories of a parameter's type.
package struct ChoiceInfo: WireValue {
  package let type: String
  package let options: [String]

  package init(type: String, options: [String]) {
    self.type = type
    self.options = options
  }
}

package struct ExampleInfo: WireValue {
  package let path: String
  /// Counted from 1.
  package let line: Int
  package let code: String

  package init(path: String, line: Int, code: String) {
    self.path = path
    self.line = line
    self.code = code
  }
}

package struct StoryPicture: WireValue {
  package let story: String
  package let title: String
  @Flattened package var snapshot: SnapshotInfo

  package init(story: String, title: String, snapshot: SnapshotInfo) {
    self.story = story
    self.title = title
    self.snapshot = snapshot
  }
}

/// Asks whether a name that a user has typed means a story or a view.
package struct LookupRequest: Request {
  package struct Result: WireValue {
    @Flattened package var location: Location
    /// One of these two ids is given.
    package let story: String?
    package let view: String?

    package init(location: Location, story: String?, view: String?) {
      self.location = location
      self.story = story
      self.view = view
    }
  }

  package static let method = "stories/lookup"

  /// Whatever `stories/show` or `stories/view` takes.
  package let name: String
  /// Where a relative `FILE` starts, if not at the root.
  package let folder: String?

  package init(name: String, folder: String? = nil) {
    self.name = name
    self.folder = folder
  }
}
