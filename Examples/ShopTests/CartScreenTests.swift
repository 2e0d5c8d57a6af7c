import SnapshotTesting
import SwiftUI
import XCTest

@testable import Shop

final class CartScreenTests: XCTestCase {
  func testCart() {
    for preview in CartScreen_Previews._allPreviews {
      let name = preview.displayName ?? "Preview"
      assertSnapshots(
        of: preview.content,
        as: [
          "\(name)-light": .image(layout: .device(config: .iPhone13)),
          "\(name)-dark": .image(layout: .device(config: .iPhone13), traits: .init(userInterfaceStyle: .dark)),
        ])
    }
  }
}
