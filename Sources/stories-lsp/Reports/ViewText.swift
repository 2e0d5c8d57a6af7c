import Basics
import StoryProtocol

/// How to use one view, for a person or an agent. Long lists are cut, and `--json` has them whole.
struct ViewText {
  private static let mostDocumentationLines = 12
  private static let mostSignatures = 12
  private static let mostOptions = 12
  private static let mostRelatedViews = 8

  private let details: ViewDetails
  private let layout: Layout
  private let mostPictures: Int

  init(_ details: ViewDetails, layout: Layout, mostPictures: Int = .max) {
    self.details = details
    self.layout = layout
    self.mostPictures = mostPictures
  }

  var blocks: [[Line]] {
    let usage = details.usage
    let sections = [
      heading,
      documentation,
      section("Make one", signatures(usage.initializers)),
      section("Set it up", signatures(usage.members)),
      section("Values", usage.choices.map { "\($0.type): \(listed($0.options, most: Self.mostOptions))" }),
      section("Examples", Array(usage.examples.map(example).joined(separator: [""]))),
      related("Made of", details.madeOf) + related("Used by", details.usedBy),
      pictures,
    ]
    return sections.filter { !$0.isEmpty }
  }

  private var view: ViewInfo { details.view }

  private var colors: Colors { layout.colors }

  private var heading: [Line] {
    let declaration = colors.dim("\(details.usage.access) \(details.usage.heading)")
    let lines = [
      "\(colors.bold(view.name))  \(declaration)", Line(layout.paths.place(view.location)), Line(view.facts),
    ]
    return lines + [view.deprecation].compactMap { $0.map { "\(colors.yellow("Deprecated.")) \($0)" } }
  }

  private var documentation: [Line] {
    let lines = view.documentation.map(Line.lines) ?? []
    return lines.count > Self.mostDocumentationLines ? lines.prefix(Self.mostDocumentationLines) + ["…"] : lines
  }

  private var pictures: [Line] {
    guard !details.pictures.isEmpty else { return ["No picture shows it."] }
    let rows = details.pictures.prefix(mostPictures).map { [$0.title, layout.paths.shown($0.snapshot.path)] }
    let table = aligned(rows, styles: [colors.plain, colors.dim], within: layout.width.map { $0 - 2 })
    return section(view.snapshots > 0 ? "Pictures" : "It appears in", table)
  }

  private func section(_ title: String, _ lines: [Line]) -> [Line] {
    lines.isEmpty ? [] : [colors.bold(title)] + lines.indented(by: 2)
  }

  private func signatures(_ all: [SignatureInfo]) -> [Line] {
    let lines = all.prefix(Self.mostSignatures).map { Line($0.signature) }
    return all.count > lines.count ? lines + ["and \(all.count - lines.count) more"] : lines
  }

  private func example(_ example: ExampleInfo) -> [Line] {
    [colors.dim("// \(layout.paths.shown(example.path)):\(example.line)")] + Line.lines(of: example.code)
  }

  private func related(_ title: String, _ views: [ViewLink]) -> [Line] {
    views.isEmpty ? [] : ["\(colors.bold(title))  \(listed(views.map(\.handle), most: Self.mostRelatedViews))"]
  }
}

extension ViewInfo {
  /// Its own, or else those that it appears in. Nil if there are neither.
  var pictureCount: String? {
    if snapshots > 0 { return counted(snapshots, "snapshot") }
    return appearances > 0 ? "appears in \(appearances)" : nil
  }

  /// `3 uses, 1 story, 4 snapshots`.
  var facts: String {
    [counted(uses, "use"), countedStories(stories.count), pictureCount ?? "no picture"].joined(separator: ", ")
  }
}
