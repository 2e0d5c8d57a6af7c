import SwiftScan

extension Call {
  /// The first argument, if it has no label.
  package var leadingUnlabelled: Range<Int>? {
    guard let first = arguments.first, first.label == nil else { return nil }
    return first.value
  }

  /// It is a bare name, or has only empty parentheses.
  package var takesNothing: Bool { arguments.isEmpty && closures.isEmpty }
}
