import UIKit
import XCTest

/// Prints the image that the library would look for, and what the view shows.
open class FBSnapshotTestCase: XCTestCase {
  public var recordMode = false
  public var usesDrawViewHierarchyInRect = false

  // swift-format-ignore: AlwaysUseLowerCamelCase
  @MainActor public func FBSnapshotVerifyView(_ view: UIView, identifier: String? = nil) {
    let name = "test_\(identifier ?? "")".components(
      separatedBy: CharacterSet.whitespaces.union(.punctuationCharacters))
    print("ReferenceImages_64/ShopTests.\(type(of: self))/\(name.joined(separator: "_"))@3x.png\t\(view.shownText)")
  }
}
