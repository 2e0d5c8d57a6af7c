import Basics
import SwiftScan

// Code that runs only after a tap, which a snapshot does not make. It still counts as reached, but not as likely.
extension Outline {
  private static let laterCalls: Set<Name> = [
    "onTapGesture", "onLongPressGesture", "onSubmit", "onDisappear", "refreshable", "sheet", "fullScreenCover",
    "popover", "alert", "confirmationDialog", "contextMenu", "swipeActions", "navigationDestination", "UIAction",
    "UIAlertAction", "addAction", "addTarget", "present", "pushViewController",
  ]
  private static let laterLabels: Set<Name> = ["action", "handler", "destination", "onTap", "onDismiss", "onSelect"]
  /// Their first closure is the action or the destination, if a `label:` follows.
  private static let controls: Set<Name> = ["Button", "NavigationLink", "Menu"]

  /// The tokens that the name or label at `index` puts off until later, if it does.
  func deferredCode(after index: Int, name: Name, isLabel: Bool) -> Range<Int>? {
    if isLabel {
      guard Self.laterLabels.contains(name), let list = opener(around: index) else { return nil }
      let rest = span(index, contents(of: list).upperBound)
      return span(index, topLevel(rest).first { kind($0) == .comma } ?? rest.upperBound)
    }
    guard kind(index + 1) == .leftParen || kind(index + 1) == .leftBrace else { return nil }
    if Self.laterCalls.contains(name) { return span(index + 1, call(at: index).end) }
    guard isCapitalized(index), Self.controls.contains(name) else { return nil }
    let control = call(at: index)
    let hasOwnLabel = control.closures.count > 1 || !control.unlabelled.isEmpty && control["destination"] == nil
    return hasOwnLabel ? control.closures.first?.value : nil
  }
}
