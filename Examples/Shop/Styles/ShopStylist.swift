import StylableSwiftUI
import SwiftUI

extension Stylist {
  static func shop() -> Stylist {
    let stylist = Stylist()
    stylist.addStyles([
      Style("price") { $0.font(.body) },
      Style("row/price") { $0.font(.headline) },
      Style("@night/row/price") { $0.font(.headline).foregroundColor(.yellow) },
    ])
    return stylist
  }
}
