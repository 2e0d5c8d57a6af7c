import SwiftUI

struct CartScreen: View {
  let items: [String]

  var body: some View {
    NavigationStack {
      List(items, id: \.self) { Text($0) }
        .overlay { if items.isEmpty { Text("Your cart is empty") } }
        .navigationTitle("Cart")
    }
  }
}

struct CartScreen_Previews: PreviewProvider {
  static var previews: some View {
    CartScreen(items: ["Desk lamp", "Wool throw", "Tea pot"])
      .previewDisplayName("Three items")

    CartScreen(items: [])
      .previewDisplayName("Empty")
  }
}
