import UIKit

enum TagStories {
  /// Shown in place of the price once the last item is gone.
  static func story_SoldOut() -> UIView {
    Tag("Sold out", tint: .systemRed)
  }

  /// For a product's first two weeks.
  static func story_New() -> UIView {
    Tag("New", tint: .systemGreen)
  }

  static func story_Discount() -> UIView {
    let percent = 20
    return Tag("\(percent)% off", tint: .systemIndigo)
  }
}
