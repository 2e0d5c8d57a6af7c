// The least of UIKit that generated code uses, so that it can be compiled and run where UIKit does not exist.
@_exported import Foundation

extension IndexPath {
  public init(row: Int, section: Int) { self.init(indexes: [section, row]) }
  public var section: Int { self[0] }
  public var row: Int { self[1] }
}

public enum UIContentSizeCategory: Sendable { case extraSmall, medium, large, extraLarge, extraExtraExtraLarge }
public enum UIUserInterfaceStyle { case light, dark }
public enum UITraitEnvironmentLayoutDirection { case leftToRight, rightToLeft }
public enum UISemanticContentAttribute { case unspecified, forceRightToLeft }

public struct UITraitOverrides {
  public var preferredContentSizeCategory = UIContentSizeCategory.large
  public var userInterfaceStyle = UIUserInterfaceStyle.light
  public var layoutDirection = UITraitEnvironmentLayoutDirection.leftToRight
}

public struct UIColor: Sendable { public static let systemGroupedBackground = UIColor() }

@MainActor public class NSLayoutConstraint { public static func activate(_ constraints: [NSLayoutConstraint]) {} }

@MainActor public class NSLayoutAnchor {
  public func constraint(equalTo anchor: NSLayoutAnchor) -> NSLayoutConstraint { NSLayoutConstraint() }
  public func constraint(lessThanOrEqualTo anchor: NSLayoutAnchor) -> NSLayoutConstraint { NSLayoutConstraint() }
  public func constraint(equalToConstant constant: CGFloat) -> NSLayoutConstraint { NSLayoutConstraint() }
}

@MainActor open class UIView {
  public static let layoutFittingCompressedSize = CGSize.zero
  public let (leadingAnchor, trailingAnchor) = (NSLayoutAnchor(), NSLayoutAnchor())
  public let (topAnchor, bottomAnchor) = (NSLayoutAnchor(), NSLayoutAnchor())
  public let (centerXAnchor, centerYAnchor) = (NSLayoutAnchor(), NSLayoutAnchor())
  public let (widthAnchor, heightAnchor) = (NSLayoutAnchor(), NSLayoutAnchor())
  public var bounds = CGRect.zero
  public var backgroundColor: UIColor?
  public var translatesAutoresizingMaskIntoConstraints = true
  public var traitOverrides = UITraitOverrides()
  public var semanticContentAttribute = UISemanticContentAttribute.unspecified
  public private(set) var subviews: [UIView] = []

  public init(frame: CGRect) {}
  public convenience init() { self.init(frame: .zero) }
  public required init?(coder: NSCoder) { nil }
  public func addSubview(_ view: UIView) { subviews.append(view) }
  public func removeFromSuperview() {}
  public func layoutIfNeeded() {}
  public func systemLayoutSizeFitting(_ size: CGSize) -> CGSize { size }

  /// Stands for the picture: the text that the view shows.
  public var shownText: String { ((self as? UILabel)?.text ?? "") + subviews.map(\.shownText).joined() }
}

open class UILabel: UIView { public var text: String? }
open class UIWindow: UIView {}
@MainActor open class UIScene {}
open class UIWindowScene: UIScene { public var keyWindow: UIWindow? }

@MainActor open class UIApplication {
  public static let shared = UIApplication()
  public let connectedScenes: [UIScene] = []
}

@MainActor open class UIViewController {
  public var view: UIView! = UIView()
  public var title: String?
  public private(set) var shown: UIViewController?

  public init(nibName: String?, bundle: Bundle?) {}
  public convenience init() { self.init(nibName: nil, bundle: nil) }
  public required init?(coder: NSCoder) { nil }
  open func viewDidLoad() {}
  public func show(_ controller: UIViewController, sender: Any?) { shown = controller }
}

open class UITableViewCell: UIView {
  public enum AccessoryType { case none, disclosureIndicator }
  public let textLabel: UILabel? = UILabel()
  public var accessoryType = AccessoryType.none
}

open class UITableView: UIView {
  public func register(_ cellClass: AnyClass?, forCellReuseIdentifier identifier: String) {}
  public func dequeueReusableCell(withIdentifier identifier: String, for indexPath: IndexPath) -> UITableViewCell {
    UITableViewCell()
  }
}

open class UITableViewController: UIViewController {
  public var tableView: UITableView! = UITableView()
  open func numberOfSections(in tableView: UITableView) -> Int { 1 }
  open func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? { nil }
  open func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { 0 }
  open func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
    UITableViewCell()
  }
  open func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {}
}
