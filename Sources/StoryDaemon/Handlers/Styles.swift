import Basics
import StoryProtocol
import StoryWorkspace
import Styles

extension Handlers {
  func style(_ request: StyleRequest) -> StyleRequest.Result {
    let identifier = StyleIdentifier(request.identifier)
    let theme = request.theme.map { $0.withoutPrefix("@") ?? $0 }
    let workspace = listed.first { $0.styleIndex != nil } ?? primary
    let rules = workspace.styleRules
    let images = rules.imageNames(for: identifier, theme: theme)
    guard let index = workspace.styleIndex else {
      return StyleRequest.Result(
        winner: nil, candidates: [], images: images, asset: nil, stylists: [], wildcards: rules == .wildcard,
        styleCount: 0)
    }
    func ranking(of stylist: StyleIndex.Stylist) -> [StyleInfo] {
      index.ranking(identifier, of: stylist, theme: theme).map { workspace.info(index.styles[$0]) }
    }
    let candidates = ranking(of: index.combinedStylist)
    let stylists = index.appStylists.map { StylistInfo(name: $0.name, winner: ranking(of: $0).first) }
    return StyleRequest.Result(
      winner: candidates.first, candidates: candidates, images: images,
      asset: images.first { index.asset(named: $0) != nil }, stylists: stylists, wildcards: rules == .wildcard,
      styleCount: index.styles.count)
  }
}

extension Analysis {
  func location(of style: StyleIndex.Style) -> Location { location(style.path, style.definition.selection) }

  fileprivate func info(_ style: StyleIndex.Style) -> StyleInfo {
    StyleInfo(identifier: style.identifier?.description, location: location(of: style), code: style.definition.code)
  }
}
