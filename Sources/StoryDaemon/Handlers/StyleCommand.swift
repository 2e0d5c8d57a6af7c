import Basics
import StoryIndex
import StoryProtocol
import Styles

extension Session {
  func style(_ params: JSON) throws -> JSON {
    let identifier = StyleIdentifier(try params.requiredString("identifier"))
    let theme = try params.optionalString("theme").map { $0.withoutPrefix("@") ?? $0 }
    let workspace = listed.first { $0.styleIndex != nil } ?? listed[0]
    let (index, rules) = (workspace.styleIndex, workspace.styleRules)
    let describe = { (style: StyleIndex.Style) -> JSON in
      [
        "identifier": (style.identifier?.description).json,
        "location": workspace.location(style.path, style.definition.selection).json,
        "code": style.definition.code.json,
      ]
    }
    let ranking = { (stylist: StyleIndex.Stylist) in
      index.map { index in index.ranking(identifier, of: stylist, theme: theme).map { describe(index.styles[$0]) } }
        ?? []
    }
    let candidates = index.map { ranking($0.combinedStylist) } ?? []
    let images = rules.imageNames(for: identifier, theme: theme)
    return [
      "winner": candidates.first.json, "candidates": candidates.json, "images": images.json,
      "asset": images.first { index?.asset(named: $0) != nil }.json,
      "stylists": .array((index?.appStylists ?? []).map { ["name": $0.name.json, "winner": ranking($0).first.json] }),
      "wildcards": (rules == .wildcard).json, "styleCount": (index?.styles.count ?? 0).json,
    ]
  }
}
