/// What is known, without an SDK, of the classes of UIKit, AppKit and WatchKit.
enum SystemClasses {
  /// Whether `mayHave` covers all that a storyboard connects to in this class.
  static func isKnown(_ name: String) -> Bool {
    if bases.contains(name) || plainAppKitClasses.contains(name) || uiKitControls.contains(name) { return true }
    return uiKitStems.contains { name.hasPrefix("UI" + $0) } && uiKitEndings.contains { name.hasSuffix($0) }
  }

  /// Whether any of the known classes has this member.
  static func mayHave(_ member: ClassMember) -> Bool {
    switch member {
    case .property(let name): outlets.contains(name)
    case .selector(let name): actions.contains(name)
    }
  }

  /// The class of an object that has no custom one, for the objects whose custom class is most often lost.
  static func plainClass(ofTag tag: String, on platform: Storyboard.Platform) -> String? {
    switch (platform, tag) {
    case (.iOS, "viewController"), (.iOS, "tableViewController"): "UIViewController"
    case (.iOS, "view"): "UIView"
    case (.iOS, "tableViewCell"): "UITableViewCell"
    case (.iOS, "collectionViewCell"): "UICollectionViewCell"
    case (.iOS, "collectionReusableView"): "UICollectionReusableView"
    case (.macOS, "tableCellView"): "NSTableCellView"
    default: nil
    }
  }

  /// With `uiKitEndings`, these tell the classes of UIKit from those of other frameworks that also start with `UI`.
  private static let uiKitStems = [
    "View", "Table", "Collection", "Navigation", "TabBar", "Split", "Page", "Hosting", "Scroll", "Stack", "Image",
    "Text", "Button", "Label",
  ]

  private static let uiKitEndings = ["Controller", "View", "Cell", "Button", "Label", "Field"]

  /// These have no outlet but `delegate` and `dataSource`, and no action.
  private static let uiKitControls: Set = [
    "UISwitch", "UISlider", "UIStepper", "UISegmentedControl", "UIPageControl", "UIPickerView", "UISearchBar",
    "UIToolbar", "UINavigationBar", "UITabBar", "UIVisualEffectView",
  ]

  /// AppKit's other classes bring hundreds of actions.
  private static let plainAppKitClasses = ["NSTableCellView", "NSCollectionViewItem"]

  /// A workspace's extension of one of these may add a member to any class.
  static let bases = [
    "NSObject", "UIResponder", "UIView", "UIControl", "UIViewController", "NSResponder", "NSView", "NSViewController",
    "NSWindowController", "WKInterfaceController", "WKUserNotificationInterfaceController",
  ]

  /// The superclasses that are not among `bases`.
  static let superclasses = [
    "UITableView": "UIScrollView", "UICollectionView": "UIScrollView", "UITextView": "UIScrollView",
    "UICollectionViewCell": "UICollectionReusableView",
  ]

  private static let outlets: Set = [
    "view", "delegate", "dataSource", "prefetchDataSource", "dragDelegate", "dropDelegate", "gestureRecognizers",
    "tableView", "collectionView", "navigationItem", "tabBarItem", "searchDisplayController", "contentView",
    "backgroundView", "selectedBackgroundView", "multipleSelectionBackgroundView", "accessoryView",
    "editingAccessoryView", "textLabel", "detailTextLabel", "inputView", "inputAccessoryView", "refreshControl",
    "maskView", "window", "menu",
    "nextKeyView", "nextResponder", "textField", "imageView", "touchBar", "sourceItemView", "contentViewController",
  ]

  private static let actions: Set = [
    "cut:", "copy:", "paste:", "delete:", "select:", "selectAll:", "print:", "endEditing:", "becomeFirstResponder",
    "resignFirstResponder", "dismissController:", "dismissViewController:", "showWindow:", "close", "cancelOperation:",
    "newWindowForTab:", "dismissController", "popController",
  ]
}
