/// The names by which a type is known to be a view, without an SDK to look in.
package enum FrameworkViews {
  /// Whether it is one of SwiftUI's protocols for views, modifiers and styles.
  package static func isProtocol(_ name: String) -> Bool { viewProtocols.contains(name) }

  /// Whether it is named like a view or a controller of Apple's frameworks.
  package static func isClass(_ name: String) -> Bool {
    frameworkPrefixes.contains(where: name.hasPrefix) && viewClassSuffixes.contains(where: name.hasSuffix)
  }

  private static let viewProtocols: Set = [
    "View", "ViewModifier", "Shape", "InsettableShape", "ToolbarContent", "UIViewRepresentable",
    "UIViewControllerRepresentable", "NSViewRepresentable", "NSViewControllerRepresentable", "ButtonStyle",
    "PrimitiveButtonStyle", "ToggleStyle", "LabelStyle", "TextFieldStyle", "ProgressViewStyle", "MenuStyle",
    "GroupBoxStyle", "GaugeStyle", "LabeledContentStyle", "DisclosureGroupStyle", "FormStyle", "ControlGroupStyle",
    "DatePickerStyle",
  ]
  private static let frameworkPrefixes = ["UI", "NS", "WK", "MK", "AV", "SF"]
  private static let viewClassSuffixes = [
    "View", "ViewController", "Cell", "Button", "Label", "Field", "Control", "Bar", "Switch", "Slider", "Picker",
    "Stepper", "Window", "Toolbar", "NavigationController", "TabBarController", "HostingController", "AlertController",
  ]
}
