import StylableSwiftUI
import SwiftUI

struct CartList: View {
  var body: some View {
    StylableGroup("cart") { CartRow(price: "$48") }
  }
}

struct CartRow: View {
  let price: String

  var body: some View {
    StylableGroup("row") {
      Text(price).style("price")
      StylableImage("bin")
    }
  }
}
