import SnapshotTesting
import SwiftUI
import XCTest

@testable import Shop

final class ProductCardTests: XCTestCase {
  /// A plain snapshot test: it builds its view itself, and so is a story of its own.
  /// It records a small card on a whole screen.
  func testTeaPot() {
    let card = ProductCard(name: "Tea pot", price: "$32")
    assertSnapshot(of: card, as: .image(layout: .device(config: .iPhone13), traits: .init(userInterfaceStyle: .light)))
    assertSnapshot(of: card, as: .image(layout: .device(config: .iPhone13), traits: .init(userInterfaceStyle: .dark)))
  }
}
