import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform
@testable import StoryDaemon
@testable import Storyboards

private let root = #"kind="relationship" relationship="rootViewController""#
private let tab = #"kind="relationship" relationship="viewControllers""#

private let app =
  board(
    "App/Base.lproj/Main", initial: "tabs",
    tail: """
      <inferredMetricsTieBreakers>
      <segue reference="g-pay"/>
      </inferredMetricsTieBreakers>
      <resources>
      <image name="card"/>
      <image name="cart"/>
      </resources>

      """, scene("tabs", tag: "tabBarController", segue("t1", to: "cart", tab), segue("t2", to: "nav", tab)),
    scene(
      "cart", as: "Cart", class: "CartVC",
      segue("pay", to: "card", #"kind="show" destinationCreationSelector="make:""#),
      views: #"<imageView id="i1" image="cart"/>"#),
    "<!--Card-->\n"
      + scene(
        "card", as: "Card", class: "CardVC", segue("help", to: "help"), segue("far", to: "ref"),
        segue("back", to: "card-exit", #"kind="unwind""#), views: #"<imageView id="i2" image="card"/>"#),
    scene("help", class: "HelpVC"), reference("ref", to: "Other", "Far"),
    scene(
      "nav", tag: "navigationController", segue("root", to: "me", root),
      views: #"<tabBarItem key="tabBarItem" title="Me &amp; you" id="item"/>"#),
    scene("me", as: "Me"))
  + board("App/Other", scene("far", as: "Far", segue("toCard", to: "r")), reference("r", to: "Main", "Card"))

private let project = """
  //- Shop.xcodeproj/project.pbxproj
  // !$*UTF8*$!
  {
  \tobjects = {
  \t\tB1 /* Main.storyboard in Resources */ = {isa = PBXBuildFile; fileRef = V1 /* Main.storyboard */; };
  \t\tB2 /* Main.storyboard in Resources */ = {isa = PBXBuildFile; fileRef = V1 /* Main.storyboard */; };
  \t\tF1 /* Base */ = {isa = PBXFileReference; name = Base; path = Base.lproj/Main.storyboard; sourceTree = "<group>"; };
  \t\tF2 /* fr */ = {isa = PBXFileReference; name = fr; path = "fr.lproj/Main.strings"; sourceTree = "<group>"; };
  \t\tF3 /* de */ = {isa = PBXFileReference; name = de; path = de.lproj/Main.strings; sourceTree = "<group>"; };
  \t\tG1 = {isa = PBXGroup; path = App; sourceTree = "<group>"; children = (
  \t\t\tV1 /* Main.storyboard */,
  \t\t); };
  \t\tR1 = {isa = PBXResourcesBuildPhase; files = (
  \t\t\tB1 /* Main.storyboard in Resources */,
  \t\t); };
  \t\tR2 = {isa = PBXResourcesBuildPhase; files = (B2); };
  \t\tV1 /* Main.storyboard */ = {isa = PBXVariantGroup; name = Main.storyboard; sourceTree = "<group>"; children = (
  \t\t\tF1 /* Base */,
  \t\t\tF2 /* fr */,
  \t\t\tF3 /* de */,
  \t\t); };
  \t};
  }
  //- App/fr.lproj/Main.strings
  /* one */
  "cart.title" = "Panier";

  /* two */
  "card.title" = "Carte";
  //- App/de.lproj/Main.strings
  "cart.title" = "Korb";

  """

extension Fixture {
  @discardableResult
  fileprivate func split(
    _ scenes: String, of file: String = "Main", into name: String = "Pay", alone: Bool = false, write: Bool = true
  ) throws -> JSON {
    try request(
      "stories/storyboardSplit",
      [
        "file": file.json, "scenes": scenes.pieces(",").json, "into": name.json, "alone": alone.json,
        "write": write.json,
      ])
  }

  /// For each segue, the controller that it reaches. Ids are unique across these fixtures' files.
  fileprivate func graph() throws -> [String: JSON] {
    let scenes = try request("stories/storyboards")["storyboards"].elements.flatMap { $0["scenes"].elements }
    let segues = scenes.flatMap { scene in
      scene["segues"].elements.map { ("\(scene["id"].text) \($0["id"].text)", $0["target"]["id"]) }
    }
    return Dictionary(uniqueKeysWithValues: segues)
  }
}

@Suite struct SplitTests {
  @Test func aSplitKeepsEverySegueAndTakesWhatTheSceneNeeds() throws {
    let workspace = try Fixture(app)
    let before = try workspace.graph()
    #expect(before["cart g-pay"] == "card")
    #expect(before["card g-far"] == "far")
    try workspace.split("CardVC")
    #expect(try workspace.graph() == before)
    #expect(try workspace.findings() == [])

    let new = try workspace.read("App/Base.lproj/Pay.storyboard")
    #expect(new.includes(#"initialViewController="card""#))
    #expect(new.includes("<!--Card-->\n<scene sceneID=\"card-scene\""))
    #expect(new.includes("card-exit"))
    #expect(new.includes(#"storyboardName="Main" referencedIdentifier="HelpVC""#))
    #expect(new.includes(#"<image name="card"/>"#))
    #expect(!new.includes(#"name="cart""#))
    #expect(!new.includes("TieBreakers"))

    let old = try workspace.read("App/Base.lproj/Main.storyboard")
    #expect(old.includes(#"storyboardIdentifier="HelpVC""#))
    #expect(old.includes(#"destinationCreationSelector="make:""#))
    #expect(!old.includes(#"storyboardName="Other""#))
    #expect(!old.includes("TieBreakers"))
    #expect(try workspace.read("App/Other.storyboard").includes(#"storyboardName="Pay" referencedIdentifier="Card""#))
  }

  @Test func aContainerMovesWithItsRootAndATabKeepsItsItem() throws {
    let workspace = try Fixture(app)
    #expect(try workspace.split("Me", alone: true, write: false)["scenes"].elements.map { $0["id"] } == ["me"])
    #expect(try workspace.split("Me")["scenes"].elements.map { $0["id"] } == ["me", "nav"])
    #expect(
      try workspace.read("App/Base.lproj/Main.storyboard").includes(
        #"<tabBarItem key="tabBarItem" title="Me &amp; you" id=""#))
  }

  @Test func literalCallSitesAreRewrittenAndTheRestAreListed() throws {
    let workspace = try Fixture(
      app + """
        //- App/Use.swift
        let a = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Card")
        let b = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Cart")
        func c() { let s = UIStoryboard(name: "Main", bundle: nil); s.instantiateViewController(withIdentifier: "Card") }
        func d() { let s = UIStoryboard(name: "Main", bundle: nil); s.instantiateViewController(withIdentifier: "Card"); use(s) }
        func e(id: String) { UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: id) }
        class CartVC: UIViewController { func f() { storyboard?.instantiateViewController(withIdentifier: "Card") } }
        class CardVC: UIViewController { func g() { storyboard!.instantiateViewController(withIdentifier: "Me") } }
        extension CardVC { func h() { open(self.storyboard) } }
        extension CardVC { func i() { storyboard?.instantiateViewController(withIdentifier: "Card") } }
        class R: Routable { enum StoryboardId: String { case Main }; func j() { show(storyboard: .Main, identifier: "Card") } }
        """)
    let result = try workspace.split("Card")
    #expect(
      result["unproven"].elements.map { workspace.place($0["location"]).pieces(":")[1] } == [
        "4", "5", "6", "7", "8", "10",
      ])
    #expect(
      try workspace.read("App/Use.swift").lines.map { $0.includes("\"Pay\"") }.prefix(5) == [
        true, false, true, false, false,
      ])
  }

  @Test func otherObjectsStoryboardsAndFilesThatAreNotIndexedAreListed() throws {
    let workspace = try Fixture(
      app + board("Old/Old", reference("old", to: "Main", "Card")) + """
        //- .stories.yaml
        sources: {exclude: [Old]}
        //- App/Use.swift
        extension UIViewController { func a() { storyboard?.instantiateViewController(withIdentifier: "Me") } }
        func b(vc: UIViewController) { vc.storyboard?.instantiateViewController(withIdentifier: "Me") }
        //- App/Use.m
        [board instantiateViewControllerWithIdentifier:@"Card"];
        //- Words/fr.lproj/Main.strings
        "card.title" = "Carte";
        """)
    let places = try workspace.split("Card")["unproven"].elements.map { workspace.place($0["location"]) }
    #expect(places == ["App/Use.swift:1", "App/Use.swift:2", "App/Use.m:1", "Old/Old.storyboard:3"])
    #expect(workspace.exists("Words/fr.lproj/Pay.strings"))
  }

  @Test func translationsAndTargetsFollow() throws {
    let workspace = try Fixture(
      app + project + "//- App/mul.lproj/Main.xcstrings\n"
        + #"{"strings": {"cart.a": {}, "card.a": {}, "i2.b": {}}, "version": "1.0"}"#)
    try workspace.split("Card")
    #expect(try workspace.read("App/fr.lproj/Main.strings") == "/* one */\n\"cart.title\" = \"Panier\";\n")
    #expect(try workspace.read("App/fr.lproj/Pay.strings").trimmed == "/* two */\n\"card.title\" = \"Carte\";")
    let keys = { (name: String) in
      try JSON(parsing: Array(workspace.read("App/mul.lproj/\(name).xcstrings").utf8))["strings"].members?.map(\.key)
    }
    #expect(try keys("Main") == ["cart.a"])
    #expect(try keys("Pay") == ["card.a", "i2.b"])
    #expect(!workspace.exists("App/de.lproj/Pay.strings"))
    let lines = try workspace.read("Shop.xcodeproj/project.pbxproj").lines
    #expect(lines.count { $0.includes("PBXBuildFile") && $0.includes("Pay.storyboard") } == 2)
    #expect(
      lines.count {
        $0.includes("Pay.storyboard in Resources */,") || $0.includes("Pay.storyboard */,") || $0.includes("(B2, ")
      } == 3)
    #expect(lines.count { $0.includes("/* fr */,") } == 2)
    #expect(lines.count { $0.includes("/* de */,") } == 1)
    // The new file is found in the project in its turn.
    try workspace.split("Cart", into: "Two")
    #expect(try workspace.read("Shop.xcodeproj/project.pbxproj").includes("de.lproj/Two.strings"))
  }

  @Test func aSynchronisedFolderKeepsItsExceptions() throws {
    let workspace = try Fixture(
      app + """
        //- Shop.xcodeproj/project.pbxproj
        { objects = { S = {isa = PBXFileSystemSynchronizedRootGroup; path = App; exceptions = (E, ); };
        E = {membershipExceptions = (Info.plist, "/Localized: Base.lproj/Main.storyboard", ); }; }; }
        """)
    #expect(try workspace.split("Card")["notes"] == [])
    #expect(
      try workspace.read("Shop.xcodeproj/project.pbxproj").includes(
        #"Main.storyboard","/Localized: Base.lproj/Pay.storyboard","#))
    #expect(try Fixture(app).split("Card")["notes"].elements.only?.text.includes("No Xcode project") == true)
  }

  @Test(arguments: ["/Localized: ", "/Localized: App/", "/Localized/"])
  func anExceptionWithoutTheLanguageFolderIsCopied(mark: String) throws {
    let workspace = try Fixture(
      app + """
        //- Shop.xcodeproj/project.pbxproj
        { objects = { S = {isa = PBXFileSystemSynchronizedRootGroup; path = App; exceptions = (E, ); };
        E = {membershipExceptions = ("\(mark)Main.storyboard", "\(mark)Other/Main.storyboard", ); }; }; }
        """)
    try workspace.split("Card")
    let project = try workspace.read("Shop.xcodeproj/project.pbxproj")
    #expect(project.includes("\"\(mark)Main.storyboard\",\"\(mark)Pay.storyboard\","))
    #expect(!project.includes("Other/Pay"))
  }

  @Test func encodingsAndLineEndsStay() throws {
    let workspace = try Fixture(app)
    let path = "App/Base.lproj/Main.storyboard"
    try workspace.write(byteOrderMark + workspace.read(path).replacingAll("\n", with: "\r\n").utf8, to: path)
    let utf16 = { (text: String) -> [UInt8] in [0xFE, 0xFF] + text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] } }
    try workspace.write(utf16("\"card.a\" = \"é\";\"cart.a\" = \"ü\";"), to: "App/fr.lproj/Main.strings")
    try workspace.split("Card")
    for file in [path, "App/Base.lproj/Pay.storyboard"] {
      let bytes = try FileSystem.read(workspace.location(file)).bytes
      #expect(bytes.starts(with: byteOrderMark))
      #expect(bytes.count { $0.isASCII("\n") } == bytes.count { $0.isASCII("\r") })
    }
    #expect(try FileSystem.read(workspace.location("App/fr.lproj/Main.strings")).bytes == utf16("\"cart.a\" = \"ü\";"))
  }

  @Test func theDiffChangesNothingAndIsWhatWritingWrites() throws {
    let shown = try Fixture(app + project)
    let written = try Fixture(app + project)
    let before = try shown.everything()
    let diff = shown.command("storyboard", "split", "Main", "--scenes", "Card,Me", "--into", "Pay").output
    #expect(try shown.everything() == before)
    let applied = try Child(
      executable: "/bin/sh", ["-c", #"cd "$1" && printf %s "$2" | git apply"#, "sh", shown.root, diff]
    ).finish()
    #expect(applied.status == 0, "\(applied.errors)")
    #expect(
      written.command("storyboard", "split", "Main", "--scenes", "Card,Me", "--into", "Pay", "--write").status == 0)
    #expect(try shown.everything() == written.everything())
  }

  @Test(arguments: [
    ("tabs", "Pay", "", "initial scene"), ("Crad", "Pay", "", "did you mean `Card`?"),
    ("ref", "Pay", "", "is a reference"),
    ("Card", "other", "", "exists already"), ("Card", "../Pay", "", "cannot name"),
    ("Card", "Pay", board("App/fr.lproj/Main", scene("x")), "whole copy"),
    ("Card", "Pay", "//- App/Bad.storyboard\n<", "cannot be read"),
    ("Card", "Pay", "//- App/fr.lproj/Main.strings\n\"card.a\" = \"open", "translations would be lost"),
    (
      "Card", "Pay", "//- App/fr.lproj/Main.strings\n\"card.a\" = \"b\";\n//- App/fr.lproj/Pay.strings\nmine",
      "No file was changed"
    ),
    (
      "b", "Pay", board("App/Base.lproj/Main", scene("a", #"<outlet property="x" destination="b"/>"#), scene("b")),
      "cannot cross files"
    ),
  ])
  func whatCannotBeDoneSafelyIsRefusedAndNothingChanges(scenes: String, name: String, extra: String, reason: String)
    throws
  {
    let workspace = try Fixture(app + extra)
    let before = try workspace.everything()
    let result = workspace.command(
      "storyboard", "split", "App/Base.lproj/Main.storyboard", "--scenes", scenes, "--into", name, "--write")
    #expect(result.status == 1, "\(result.errors)")
    #expect(result.errors.includes(reason), "\(result.errors)")
    #expect(try workspace.everything() == before)
  }

  @Test func everySourceThatWasNotReadIsNamed() throws {
    let call = #"let card = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Card")"#
    let outside = try Fixture("//- {Shared/A,B}.swift\n" + call)
    let workspace = try Fixture(app + "//- .gitignore\nMade.swift\n//- Made.swift\n\(call)\n//- Real/C.swift\n")
    try workspace.link("Shared", to: outside.absolute("Shared"))
    try workspace.link("B.swift", to: outside.absolute("B.swift"))
    try workspace.link("Alias", to: "Real")
    try workspace.makeUnreadable("Locked.swift")
    let unproven = try workspace.split("Card", write: false)["unproven"].elements
    #expect(unproven.map { $0["path"].text }.sorted() == ["B.swift", "Locked.swift", "Made.swift", "Shared"])
    #expect(unproven.contains { $0["message"].text.includes("(it is a symbolic link); search it for `Card`") })
  }

  @Test func unsavedTextIsNeverOverwritten() throws {
    let workspace = try Fixture(app)
    try workspace.open("App/Other.storyboard", try workspace.read("App/Other.storyboard") + "\n")
    #expect(throws: ResponseError.self) { try workspace.split("Card") }
    #expect(!workspace.exists("App/Base.lproj/Pay.storyboard"))
  }

  @Test func suggestionsFollowTheFewestCrossings() throws {
    let ring = { (name: String) in
      (0..<3).map {
        scene("\(name)\($0)", class: "\(name)\($0)VC", segue("\(name)\($0)", to: "\(name)\(($0 + 1) % 3)"))
      }
    }
    let home = [
      scene("h", segue("a", to: "A0"), segue("b", to: "B0"), segue("c", to: "i")), scene("i", segue("d", to: "h")),
    ]
    let workspace = try Fixture(board("Main", initial: "h", scenes: home + ring("A") + ring("B")))
    #expect(
      workspace.command("storyboard", "suggest", "Main").output.lines.filter { $0.includes("--scenes") }.map(\.trimmed)
        == ["A", "B"].map {
          "stories-lsp storyboard split Main.storyboard --scenes \($0)0VC,\($0)1VC,\($0)2VC --into \($0)0"
        })
  }

  @Test(arguments: 0..<25)
  func randomSplitsKeepTheResolvedGraph(seed: Int) throws {
    var random = Seeded(seed)
    let pick = { (count: Int) in Int.random(in: 0..<count, using: &random) }
    let kinds = [#"kind="show""#, #"kind="show""#, #"kind="presentation""#, #"kind="embed""#, root, tab]
    let targets = (0..<10).map { "c\($0)" } + ["toOther", "toSelf", "toOwnName", "toBundle"]
    let scenes = (0..<10).map { index in
      let segues = (0..<pick(3)).map {
        segue("s\(index)-\($0)", to: targets[pick(targets.count)], kinds[pick(kinds.count)])
      }
      return scene(
        "c\(index)", as: index % 2 == 1 ? "N\(index)" : nil, class: index % 3 == 0 ? "Same" : nil,
        segues.joined(separator: "\n"))
    }
    let references = [
      reference("toOther", to: "Other"), reference("toSelf", to: nil, "N1"), reference("toOwnName", to: "Main", "N3"),
      reference("toBundle", to: "Kit", "K", with: #"bundleIdentifier="a.b""#),
    ]
    let runtime = seed % 5 == 0 ? "MacOSX.Cocoa" : "iOS.CocoaTouch"
    let workspace = try Fixture(
      board(
        "Main", initial: "c0", runtime: runtime,
        scenes: (scenes + references).shuffled(using: &random))
        + board(
          "Other", initial: "o", runtime: runtime,
          scene("o", segue("back", to: "r")), reference("r", to: "Main", "N5")))
    let before = try workspace.graph()
    #expect(before["o g-back"] == "c5")
    var left = Array(1..<10).shuffled(using: &random)
    for step in 0..<3 {
      let chosen = left.prefix(1 + pick(3))
      left.removeFirst(chosen.count)
      try workspace.split(chosen.map { "c\($0)" }.joined(separator: ","), into: "Part\(step)", alone: true)
      #expect(try workspace.graph() == before)
      #expect(try workspace.findings() == [])
    }
  }
}
