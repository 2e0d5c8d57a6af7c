import StoryProtocol
import Testing

private let project =
  tagProject + """

    //- .stories.yaml
    checks: {snapshot-orphan: error}
    unknown: 1
    //- Styles.swift
    import StylableSwiftUI
    let stylist = Stylist.create { Style("title") { $0.font(.title) } }
    struct Card: View { var body: some View { Text("").style("ti‸tle") } }
    #Preview("Twin") { Card() }
    #Preview("Twin") { Card() }
    //- Main.storyboard
    <document type="com.apple.InterfaceBuilder3.CocoaTouch.Storyboard.XIB" initialViewController="a">
      <scenes>
        <scene sceneID="s1"><objects><viewController id="a" sceneMemberID="viewController"><connections>
          <segue destination="b" kind="show" identifier="pay" id="g"/>
        </connections></viewController></objects></scene>
        <scene sceneID="s2"><objects>
          <viewController id="b" storyboardIdentifier="Pay" sceneMemberID="viewController"/>
        </objects></scene>
      </scenes>
    </document>
    """

extension Fixture {
  /// Sends the request, and expects that neither its params nor its result lose anything by being read and written.
  @discardableResult
  fileprivate func roundTrip<R: Request>(_ sent: R) throws -> R.Result {
    #expect(try R(sent.json) == sent)
    let answer = try request(R.method, sent.json)
    let result = try R.Result(answer)
    #expect(result.json == answer, "\(R.method)")
    return result
  }
}

/// The command line and the server share these types, so each must read all that it writes.
@Suite struct WireTests {
  @Test func storyRequestsSurviveARoundTrip() throws {
    let workspace = try Fixture(project)
    #expect(try workspace.roundTrip(ListRequest(component: "Tag")).stories.count == 2)
    #expect(try workspace.roundTrip(ShowRequest(story: "New")).function?.name == "story_New")
    #expect(try workspace.roundTrip(SnapshotsRequest(story: "New", variant: "dark")).snapshots.count == 1)
    #expect(try workspace.roundTrip(LocateRequest.story("New")).label == nil)
    #expect(try workspace.roundTrip(LocateRequest.image("test_New__dark@3x.png")).label == "dark")
    #expect(try workspace.roundTrip(ViewsRequest(query: "Card", without: .snapshot)).views.count == 1)
    #expect(try workspace.roundTrip(CheckRequest()).findings.contains { !$0.related.isEmpty })
    try workspace.write("//- Other.md\n")
    #expect(try workspace.roundTrip(CheckRequest(files: ["Other.md"])).findings == [])
    #expect(try workspace.roundTrip(CheckSettingsRequest()).findings.count == 1)
    #expect(try workspace.roundTrip(StatusRequest()).folders.first?.settings.checks == ["snapshot-orphan": .error])
    #expect(try workspace.roundTrip(StyleRequest(identifier: "title")).winner?.identifier == "title")
  }

  @Test func storyboardRequestsSurviveARoundTrip() throws {
    let workspace = try Fixture(project)
    #expect(try workspace.roundTrip(StoryboardsRequest()).storyboards.first?.scenes.count == 2)
    #expect(try workspace.roundTrip(StoryboardGraphRequest(format: .dot)).text.hasPrefix("digraph"))
    #expect(try workspace.roundTrip(StoryboardSuggestRequest(file: "Main")).path == "Main.storyboard")
    let split = StoryboardSplitRequest(file: "Main", scenes: ["Pay"], into: "Pay", write: true)
    #expect(try workspace.roundTrip(split).files.count == 2)
    let scenes = try workspace.roundTrip(StoryboardsRequest(file: "Main")).storyboards.flatMap(\.scenes)
    #expect(scenes.compactMap(\.reference?.target?.path) == ["Pay.storyboard"])
  }

  @Test(arguments: [false, true])
  func standardRequestsSurviveARoundTrip(isModernClient: Bool) throws {
    let capabilities = ClientCapabilities(readsSymbolTrees: isModernClient, readsCodeActionLiterals: isModernClient)
    #expect(try ClientCapabilities(capabilities.json) == capabilities)
    let workspace = try Fixture(project).start(capabilities: capabilities.json)
    #expect(try ServerCapabilities(workspace.capabilities).json == workspace.capabilities)

    let cursors = workspace.cursors.map { DocumentPosition(uri: workspace.uri($0.path), position: $0.position) }
    let onStyle = try #require(cursors.first)
    #expect(try workspace.roundTrip(HoverRequest(at: onStyle)) != nil)
    #expect(try workspace.roundTrip(ReferencesRequest(at: onStyle, includesDeclaration: true))?.count == 2)
    #expect(try workspace.roundTrip(CompletionRequest(at: onStyle))?.map(\.label) == ["title"])
    #expect(try workspace.roundTrip(DefinitionRequest(at: onStyle))?.count == 1)

    let story = try workspace.show("New").location
    try workspace.roundTrip(DocumentSymbolsRequest(uri: story.uri))
    #expect(try workspace.roundTrip(WorkspaceSymbolsRequest(query: "Tag/New")).count == 1)
    #expect(try workspace.roundTrip(CodeLensRequest(uri: story.uri)).count == 2)
    #expect(try workspace.roundTrip(CodeActionRequest(range: story.range, uri: story.uri)).count == 3)
  }

  @Test func diagnosticsSurviveARoundTrip() throws {
    let workspace = try Fixture(project).start(capabilities: ClientCapabilities(readsRelatedInformation: true).json)
    try workspace.roundTrip(SyncRequest())
    let published = workspace.sent(PublishDiagnosticsNotification.method)
    #expect(!published.isEmpty)
    for params in published { #expect(try PublishDiagnosticsNotification(params).json == params) }
  }
}
