import UIKit

/// A short status on a product.
final class Tag: UIView {
  init(_ text: String, tint: UIColor) {
    super.init(frame: .zero)
    let label = UILabel()
    label.text = text
    label.textColor = tint
    label.font = .preferredFont(forTextStyle: .subheadline)
    label.adjustsFontForContentSizeCategory = true
    label.translatesAutoresizingMaskIntoConstraints = false
    addSubview(label)
    backgroundColor = tint.withAlphaComponent(0.15)
    layer.cornerRadius = 12
    NSLayoutConstraint.activate([
      label.centerXAnchor.constraint(equalTo: centerXAnchor),
      label.centerYAnchor.constraint(equalTo: centerYAnchor),
      widthAnchor.constraint(equalTo: label.widthAnchor, constant: 24),
      heightAnchor.constraint(equalTo: label.heightAnchor, constant: 10),
    ])
  }

  required init?(coder: NSCoder) { nil }
}
