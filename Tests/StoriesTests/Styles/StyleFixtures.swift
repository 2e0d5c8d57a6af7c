import StoryProtocol

func stylist(_ styles: String..., wildcards: String? = "false", mode: String = "") -> String {
  stylist(styles: styles, wildcards: wildcards, mode: mode)
}

/// A fixture with one stylist. Its styles start on line 4, and the code of the first is `$0.tag(0)`.
func stylist(styles: [String], wildcards: String? = "false", mode: String = "") -> String {
  let settings = wildcards.map { "//- .stories.yaml\nstyles: {wildcards: \($0)}\n" } ?? ""
  let additions = styles.enumerated().map { number, identifier in
    "  stylist.addStyle(identifier: \"\(identifier)\") { $0.tag(\(number)) }\n"
  }
  return settings + """
    //- Styles.swift
    import StylableSwiftUI
    func make() -> Stylist {
      let stylist = Stylist(\(mode))
    \(additions.joined())  return stylist
    }

    """
}

extension Fixture {
  func winner(_ identifier: String, theme: JSON = .null) throws -> JSON {
    try request("stories/style", ["identifier": identifier.json, "theme": theme])["winner"]
  }
}
