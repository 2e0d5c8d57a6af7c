// A UI test launches the app, so it starts at `@main` or in `main.swift`, and at the delegates that `Info.plist` names.
extension DeclaredEdges {
  static let launcherName: Name = "XCUIApplication"
  private static let delegates: [Name] = ["UIApplicationDelegate", "UIWindowSceneDelegate", "UISceneDelegate"]

  mutating func addEntryPoints() {
    for (index, symbol) in table.symbols.enumerated() where symbol.traits.contains(.isEntryPoint) {
      guard let type = table.type(openedBy: Node(index)) else {
        add(table.launch, to: Node(index))
        continue
      }
      add(table.launch, to: table.constructed(type))
      for start in table.members(named: "main", of: [type]) { add(table.launch, to: start) }
    }
    for delegate in Self.delegates.compactMap({ table.types.external[$0] }).flatMap(table.types.descendants) {
      add(table.launch, to: table.constructed(delegate))
    }
    for nib in table.nibsByStem.values.joined().sorted() where table.path(of: nib).fileExtension == "storyboard" {
      add(table.launch, to: nib)
    }
  }
}
