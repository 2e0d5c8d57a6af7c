import SwiftUI

struct ProductCard: View {
  let name: String
  let price: String
  var isOnSale = false

  var body: some View {
    VStack(alignment: .leading) {
      Image(name)
      Text(name).font(.headline)
      Text(price).foregroundStyle(isOnSale ? .red : .secondary)
    }
  }
}

#Preview("Regular") {
  ProductCard(name: "Desk lamp", price: "$48")
}

/// The price turns red during a sale.
#Preview("On sale") {
  ProductCard(name: "Wool throw", price: "$64", isOnSale: true)
}
