import Basics
import StoryProtocol
import Testing

/// A fixture's file. The objects start on its second line.
private func xib(_ path: String, runtime: String = "iOS.CocoaTouch", _ objects: String) -> String {
  "//- \(path).xib\n<document targetRuntime=\"\(runtime)\"><objects>\n\(objects)\n</objects></document>\n"
}

private let garden =
  xib(
    "App/Seed",
    """
    <placeholder placeholderIdentifier="IBFilesOwner" id="-1" userLabel="File's Owner" customClass="B‸ed" \(ownModule)>
    <connections><outlet property="view" destination="c"/><outlet property="ofSubclass" destination="c"/>
    <outlet property="gone" destination="c"/></connections></placeholder>
    <placeholder placeholderIdentifier="IBFirstResponder" id="-2" customClass="UIResponder"/>
    <tableViewCell id="c" customClass="Seed‸Cell" \(ownModule)><button id="b"><connections>
    <action selector="s‸ow:" destination="-1"/><action selector="any:" destination="-2"/>
    <action selector="reap:" destination="c"/></connections></button><connections>
    <outlet property="sec‸ond" destination="b"/>
    <outlet property="badge" destination="b"/></connections></tableViewCell>
    """) + """
    //- App/Garden.swift
    class Bed: UIViewController { @IBAction func sow(_ sender: Any) {} }
    class RaisedBed: Bed { @IBOutlet var ofSubclass: UIView! }
    class BaseCell: UITableViewCell { @IBOutlet var first, second: UIButton! }
    class SeedCell: BaseCell {}

    """

@Suite struct XibTests {
  @Test func connectionsOfOwnerAndCellNeedMembers() throws {
    let workspace = try Fixture(garden)
    #expect(
      try workspace.findings() == [
        "outlet-missing Seed.xib:4", "action-missing Seed.xib:8", "outlet-missing Seed.xib:10",
      ])
    try workspace.open("App/Seed.xib", try workspace.read("App/Seed.xib").replacingAll("badge", with: "first"))
    #expect(try workspace.findings() == ["outlet-missing Seed.xib:4", "action-missing Seed.xib:8"])
  }

  @Test func classesAndConnectionsLeadToSwift() throws {
    let workspace = try Fixture(garden)
    #expect(try workspace.jumps() == [1, 4, 1, 3].map { ["App/Garden.swift:\($0)"] })
    let hovers = try workspace.hovers()
    #expect(
      hovers[0] == """
        Bed · File's Owner · App/Garden.swift:1

        - outlet view
        - outlet ofSubclass
        - outlet gone
        - action sow:
        """)
    #expect(hovers[3] == "second · outlet of SeedCell · App/Garden.swift:3\n\n- SeedCell → button")
  }

  @Test(arguments: [
    ("tableViewCell", "", true), ("view", "", true), ("switch", "Toggle", true), ("tableView", "List", false),
    ("mapView", "", false),
  ])
  func systemClassesHaveOnlyTheirOwnOutlets(tag: String, name: String, isMissing: Bool) throws {
    let custom = name.isEmpty ? "" : "customClass=\"\(name)\" \(ownModule)"
    let outlets = #"<outlet property="delegate" destination="a"/><outlet property="badge" destination="a"/>"#
    let workspace = try Fixture(
      xib("Row", "<\(tag) id=\"a\" \(custom)><connections>\(outlets)</connections></\(tag)>") + """
        //- Views.swift
        class Toggle: UISwitch {}
        class List: UITableView {}
        extension UIScrollView { @IBOutlet var badge: UIView? { get { nil } set {} } }
        """)
    #expect(try workspace.findings() == (isMissing ? ["outlet-missing Row.xib:2"] : []))
  }

  @Test(arguments: [
    ("extension SeedCell { @objc func setBadge(_ view: UIView) {} }", false),
    ("extension BaseCell { override func setValue(_ value: Any?, forUndefinedKey key: String) {} }", false),
    ("//- Pods/Kit/Badge.h\n@interface UIView (Badge)\n@property IBOutlet UIView *badge;\n@end", false),
    ("//- App/Old.m\n@interface Old ()\n@property IBOutlet UIView *badge;\n@end", true),
  ])
  func anOutletNeedsNoPropertyOfItsOwn(code: String, isMissing: Bool) throws {
    #expect(try Fixture(garden + code).findings().contains("outlet-missing Seed.xib:10") == isMissing)
  }

  @Test func aXibIsNoStoryboard() throws {
    let use = "//- Use.swift\n" + #"UIStoryboard(name: "Seed", bundle: nil)"# + "\n"
    let alone = try Fixture(garden + use)
    #expect(try alone.ask(StoryboardsRequest()).storyboards.isEmpty)
    #expect(try alone.check().allSatisfy { $0.path == "App/Seed.xib" })
    let workspace = try Fixture(garden + use + board("Main", scene("a")))
    #expect(try workspace.ask(StoryboardsRequest()).storyboards.map(\.name) == ["Main"])
    #expect(try workspace.findings().contains("storyboard-missing Use.swift:1"))
  }

  @Test func onAMacOnlyTheOwnerIsChecked() throws {
    let workspace = try Fixture(
      xib(
        "Panel", runtime: "MacOSX.Cocoa",
        """
        <customObject id="-2" customClass="Panel" \(ownModule)/>
        <customObject id="-1" customClass="FirstResponder"/><customObject id="-3" customClass="NSObject"/>
        <button id="b"><connections><action selector="undo:" target="-1"/><action selector="hide:" target="-3"/>
        <action selector="gone:" target="-2"/></connections></button>
        """) + "//- Panel.swift\nclass Panel: NSWindowController {}")
    #expect(try workspace.findings() == ["action-missing Panel.xib:5"])
  }

  @Test func whatMayBeAnotherClassIsNotChecked() throws {
    let outlet = #"<connections><outlet property="gone" destination="v"/></connections>"#
    let workspace = try Fixture(
      xib(
        "A",
        """
        <placeholder placeholderIdentifier="IBFilesOwner" id="-1" customClass="UIViewController">\(outlet)</placeholder>
        <view id="v" customClass="Badge">\(outlet)</view>
        <view id="w" customClass="Badge" \(ownModule)>\(outlet)</view>
        """) + "//- Old/Badge.m\n@implementation Badge\n//- New/Badge.swift\nclass Badge: UIView {}")
    #expect(try workspace.findings() == ["outlet-missing A.xib:4"])
  }

  @Test func aConflictIsFoundAndAnOldFormatIsNoFault() throws {
    let workspace = try Fixture("//- A.xib\n<document>\n<<<<<<< HEAD\n//- Old.xib\n<archive><data/></archive>")
    #expect(try workspace.findings() == ["storyboard-invalid A.xib:2"])
  }
}
