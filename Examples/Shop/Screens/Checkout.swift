import UIKit

final class ShelfViewController: UIViewController {
  func pay() {
    performSegue(withIdentifier: "pay", sender: self)
  }

  func showLastReceipt() {
    let receipt = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Receipt")
    present(receipt, animated: true)
  }
}

final class PaymentViewController: UIViewController {
  override func prepare(for segue: UIStoryboardSegue, sender: Any?) {
    if segue.identifier == "receipt" { segue.destination.isModalInPresentation = true }
  }
}
