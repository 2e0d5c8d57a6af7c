import Basics
import SwiftScan

extension Outline {
  /// Containers that SwiftUI takes apart into several previews.
  private static let flattenedViews: Set = ["Group", "ForEach", "AnyView", "TupleView"]
  private static let colorSchemeCount = 2

  /// How many previews a `ForEach` gives, if its values are written out and its body is one view.
  func length(ofLoop loop: Call) -> Int? {
    guard let values = loop.unlabelled.first, let brace = closure(of: loop),
      let body = statements(in: closureBody(brace)).only, isCapitalized(body.lowerBound)
    else { return nil }
    let names = chain(in: body).map { word($0.nameIndex) }
    guard Self.flattenedViews.isDisjoint(with: names), !names.contains(where: { $0 == "previews" }) else { return nil }
    if memberPath(values) == ["ColorScheme", "allCases"] { return Self.colorSchemeCount }
    return elements(of: values)?.count
  }
}
