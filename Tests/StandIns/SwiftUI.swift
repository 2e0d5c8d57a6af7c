import UIKit

public protocol View {}

public struct Text: View {
  let text: String
  public init(_ text: String) { self.text = text }
}

public final class UIHostingController<Content: View>: UIViewController {
  public init(rootView: Content) {
    super.init(nibName: nil, bundle: nil)
    let label = UILabel()
    label.text = (rootView as? Text)?.text
    view = label
  }

  public required init?(coder: NSCoder) { nil }
}

/// Takes the arguments of `#Preview`, whose own expansion only Xcode has.
@MainActor public struct Preview {
  public enum Trait { case sizeThatFitsLayout }
  public let name: String?
  public let view: UIView
  public init(_ name: String?, traits: Trait..., body: @MainActor () -> UIView) { (self.name, view) = (name, body()) }
}
