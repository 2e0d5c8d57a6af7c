import UIKit

/// The one main action of a screen.
final class BuyButton: UIButton {
  convenience init(title: String) {
    self.init(configuration: .filled())
    configuration?.title = title
    configuration?.baseBackgroundColor = .systemIndigo
  }
}
