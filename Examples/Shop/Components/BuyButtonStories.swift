import UIKit

enum BuyButtonStories {
  static func story_Ready() -> UIView {
    BuyButton(title: "Add to cart")
  }

  /// While no size is chosen. Set `isEnabled`; do not hide the button.
  static func story_Disabled() -> UIView {
    let button = BuyButton(title: "Pick a size")
    button.isEnabled = false
    return button
  }
}
