import Basics
import SourceModel
import SwiftScan

// What an unnamed story constructs, which is how people tell it from its neighbours.
extension Outline {
  /// Types that only hold, place or feed the view of interest.
  private static let scaffolding: Set = [
    "VStack", "HStack", "ZStack", "LazyVStack", "LazyHStack", "LazyVGrid", "LazyHGrid", "Grid", "GridRow", "Group",
    "ScrollView", "List", "Form", "Section", "ForEach", "NavigationStack", "NavigationView", "NavigationSplitView",
    "TabView", "GeometryReader", "AnyView", "Spacer", "Divider", "Color", "UIHostingController",
    "UINavigationController", "Binding", "State",
  ]
  /// Scaffolding that takes its view as an argument, and not in a closure.
  private static let argumentWrappers = ["AnyView", "UIHostingController", "UINavigationController"]
  /// Parts of the names that teams give to scaffolding of their own.
  private static let wrapperWords = ["Preview", "Wrapper", "Navigation"]
  /// The subject comes early, and the bound keeps nested stories linear.
  private static let tokensSearchedForSubject = 512
  /// As many characters as fit beside a story's name in a list.
  private static let longestSubject = 48

  /// The first call of a type in the statements that give the story's view, or else the local that they return.
  func subject(ofSnippet offsets: [Range<Int>]) -> String? {
    guard let snippet = offsets.last else { return nil }
    let first = tokens.partitionPoint { $0.start >= snippet.lowerBound }
    let end = tokens.partitionPoint { $0.start >= snippet.upperBound }
    let code = span(first, end).prefix(Self.tokensSearchedForSubject)
    let views = statements(in: code).filter { !startsDeclaration($0.lowerBound) }
    let constructed = views.joined().lazy.compactMap(constructedCall).first
    guard let call = constructed ?? returnedLocal(in: views) else { return nil }
    return shortText(of: call)
  }

  private func startsDeclaration(_ index: Int) -> Bool { keyword(index).introducesDeclaration || kind(index) == .at }

  /// `Tag(count: 0)`, on one line and cut short.
  private func shortText(of call: Call) -> String {
    let name = source(of: startOfChain(endingAt: call.nameIndex)..<call.nameIndex + 1)
    guard !call.arguments.isEmpty else { return name }
    let arguments = call.arguments.map { argument in
      let value = summary(offsets(of: argument.value))
      guard let label = argument.label else { return value }
      return "\(label): \(value)"
    }
    let full = "\(name)(\(arguments.joined(separator: ", ")))"
    guard full.count > Self.longestSubject else { return full }
    let ending = "…)"
    return full.prefix(Self.longestSubject - ending.count) + ending
  }

  /// A type's call that starts a statement, or is the argument of a wrapper. Other arguments are data.
  private func constructedCall(at index: Int) -> Call? {
    guard isCapitalized(index), !Self.scaffolding.contains(word(index)) else { return nil }
    let call = call(at: index)
    let isWrapper = !call.closures.isEmpty && Self.wrapperWords.contains(where: word(index).includes)
    guard call.isInvoked, !isWrapper else { return nil }
    let start = startOfChain(endingAt: index)
    guard !spells(start - 1, "=") else { return nil }
    guard let list = opener(around: start), kind(list) != .leftBrace else { return call }
    return Self.argumentWrappers.contains(word(list - 1)) ? call : nil
  }

  /// UIKit's previews build a local, set it up and return it.
  private func returnedLocal(in statements: [Range<Int>]) -> Call? {
    guard let last = statements.last, let result = chain(in: last).first,
      let value = localValue(named: word(result.nameIndex), before: last.lowerBound)
    else { return nil }
    return chain(in: value).first { isCapitalized($0.nameIndex) && $0.isInvoked }
  }
}
