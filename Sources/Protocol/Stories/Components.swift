/// Asks for the stories gathered by view, and arranged by module and folder.
package struct ComponentsRequest: Request {
  package struct Result: WireValue {
    /// In the order in which a tree shows them.
    package let components: [ComponentInfo]

    package init(components: [ComponentInfo]) {
      self.components = components
    }
  }

  package static let method = "stories/components"

  /// Words that must each occur in a story's component, name or path, or in its view's name or path.
  package let query: String?
  /// Whether to describe each component's view, which takes longer.
  package let views: Bool

  package init(query: String? = nil, views: Bool = false) {
    self.query = query
    self.views = views
  }
}

package struct ComponentInfo: WireValue {
  package let name: String
  /// The URI of its workspace folder.
  @OmittedIfEmpty package var workspace: String?
  /// The headings that it is listed under, outermost first.
  package var folders: [String]
  /// The `component` names of its stories. No other component of the workspace has any of them.
  package var members: [String]
  /// The ids of its stories.
  package var stories: [String]
  package var view: ComponentView?

  package init(
    name: String, workspace: String? = nil, folders: [String] = [], members: [String], stories: [String] = [],
    view: ComponentView? = nil
  ) {
    self.name = name
    self.workspace = workspace
    self.folders = folders
    self.members = members
    self.stories = stories
    self.view = view
  }
}

/// The view that a component's stories are about.
package struct ComponentView: WireValue {
  package let declaration: ViewLink
  package let documentation: String?
  package var madeOf: [ViewLink]
  package var usedBy: [ViewLink]
  /// As in `ViewInfo`.
  package let deprecation: String?
  @Flattened package var usage: ViewUsage?

  package init(
    declaration: ViewLink, documentation: String?, madeOf: [ViewLink], usedBy: [ViewLink], deprecation: String?,
    usage: ViewUsage?
  ) {
    self.deprecation = deprecation
    self.usage = usage
    self.declaration = declaration
    self.documentation = documentation
    self.madeOf = madeOf
    self.usedBy = usedBy
  }
}

/// Where a view is declared, and where its stories are.
package struct ViewLink: WireValue {
  package let name: String
  package let path: String
  /// Counted from 1.
  package let line: Int
  /// The first member of the component that is about it, if the answer has one.
  package let component: String?
  /// Another view has its name.
  package let isAmbiguous: Bool

  /// What names it and no other.
  package var handle: String { isAmbiguous ? "\(path)#\(name)" : name }

  package init(name: String, path: String, line: Int, component: String?, isAmbiguous: Bool = false) {
    self.isAmbiguous = isAmbiguous
    self.name = name
    self.path = path
    self.line = line
    self.component = component
  }
}
