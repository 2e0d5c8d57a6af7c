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
  private static let tokensSearchedForSubject = 512
  private static let longestSubject = 48

  /// The first call of a type in the statement that gives the story's view, or else anywhere in the snippet.
  func subject(ofSnippet offsets: [Range<Int>]) -> String? {
    guard let snippet = offsets.last else { return nil }
    let first = tokens.partitionPoint { $0.start >= snippet.lowerBound }
    let end = tokens.partitionPoint { $0.start >= snippet.upperBound }
    let code = span(first, min(end, first + Self.tokensSearchedForSubject))
    let views = statements(in: code).filter { !keyword($0.lowerBound).introducesDeclaration }
      .filter { kind($0.lowerBound) != .at }
    let candidates = views.joined().lazy.compactMap(constructedCall)
    guard let call = candidates.first ?? returnedLocal(in: views) else { return nil }
    let name = source(of: startOfChain(endingAt: call.nameIndex)..<call.nameIndex + 1)
    guard !call.arguments.isEmpty else { return name }
    let arguments = call.arguments.map { argument in
      (argument.label.map { $0 + ": " } ?? "") + summary(self.offsets(of: argument.value))
    }
    let full = "\(name)(\(arguments.joined(separator: ", ")))"
    return full.count <= Self.longestSubject ? full : full.prefix(Self.longestSubject - 2) + "…)"
  }

  /// A type's call that starts a statement, or is the argument of a wrapper. Other arguments are data.
  private func constructedCall(at index: Int) -> Call? {
    guard isCapitalized(index), !Self.scaffolding.contains(word(index)) else { return nil }
    let call = call(at: index)
    let isWrapper =
      !call.closures.isEmpty && ["Preview", "Wrapper", "Navigation"].contains(where: word(index).includes)
    guard call.isInvoked, !isWrapper else { return nil }
    let start = startOfChain(endingAt: index)
    guard !spells(start - 1, "=") else { return nil }
    guard let list = opener(around: start), kind(list) != .leftBrace else { return call }
    return ["AnyView", "UIHostingController", "UINavigationController"].contains(word(list - 1)) ? call : nil
  }

  /// UIKit's previews build a local, set it up and return it.
  private func returnedLocal(in statements: [Range<Int>]) -> Call? {
    guard let last = statements.last, let result = chain(in: last).first,
      let value = localValue(named: word(result.nameIndex), before: last.lowerBound)
    else { return nil }
    return chain(in: value).first { isCapitalized($0.nameIndex) && $0.isInvoked }
  }
}
