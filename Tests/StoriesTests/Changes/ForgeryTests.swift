import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform

/// Files that a journal or a manifest from a stranger must never reach.
private let precious = [
  "outside/a.png", "outside/Notes.swift", "repo/.git/config", "repo/.git/hooks/a.png", "repo/.env", "repo/Secret.json",
  "repo/Secret.swift", "repo/run.sh", "repo/.hidden/Code.swift", "repo/site/notes.md", "repo/site/index.html",
  "repo/site/images/photo.png", "repo/site/components/mine.html", "repo/site/server/.env", "repo/site/index.json",
]

private func content(of path: String) -> [UInt8] { Array("mine: \(path)\n".utf8) }

extension Fixture {
  fileprivate convenience init(withPreciousFilesAnd files: String) throws {
    try self.init(files)
    for path in precious { try write(content(of: path), to: path) }
    try link("repo/door", to: "../outside")
    try link("repo/site/door", to: "../../outside")
  }

  fileprivate func writeJournal(_ entries: [JSON], under top: String = "") throws {
    let list: JSON = ["format": 1, "files": entries.json]
    try write(list.encoded(), to: "\(top).stories-change/list.json")
  }

  /// What differs from `before`, also by being new or gone.
  fileprivate func changedFiles(since before: [String: [UInt8]?]) throws -> Set<String> {
    let old = before.compactMapValues { $0 }
    let new = try everything().compactMapValues { $0 }
    return Set(old.keys).union(new.keys).filter { old[$0] != new[$0] }
  }
}

@Suite struct ForgeryTests {
  @Test(arguments: 0..<4)
  func aForgedJournalChangesOnlyImagesAndSourcesThatItKnows(seed: Int) throws {
    var random = Seeded(seed)
    let names = [
      "a.png", "Secret.png", "Public.png", "Tag.swift", "New.swift", "Public.json", "Secret.json", ".env", "run.sh",
      "door", "gate", "door/a.png", "door/Notes.swift", "gate/a.png", "gate/hooks/a.png", "../outside/a.png",
      ".git/config", ".GIT/hooks/a.png", ".git/hooks/a.png", ".hidden/Code.swift", "Secret.swift", "", "x/../.env",
    ]
    let allowed = ["a.png", "Secret.png", "Public.png", "Tag.swift", "New.swift", "gate/a.png", "gate/hooks/a.png"]
    var undone = 0
    for _ in 0..<150 {
      let workspace = try Fixture(withPreciousFilesAnd: "//- repo/{a.png,Secret.png,Tag.swift}")
      let entries = try (0..<Int.random(in: 1...2, using: &random)).map { number -> JSON in
        let path = names.randomElement(using: &random)!
        let other = (names + allowed + allowed).randomElement(using: &random)!
        if Bool.random(using: &random) { return ["path": path.json, "from": other.json] }
        let copy = "repo/.stories-change/\(number).old"
        if Int.random(in: 0..<4, using: &random) == 0 {
          try workspace.link(copy, to: ["../outside", ".git"].randomElement(using: &random)!)
        } else {
          try workspace.write(Array("theirs".utf8), to: copy)
        }
        // A forger knows every file but the secret ones.
        let known = path.hasPrefix("Secret.s") ? nil : try? FileSystem.read(workspace.location("repo/" + path)).bytes
        let before = Bool.random(using: &random) ? fingerprint("theirs".utf8) : nil
        return ["path": path.json, "before": before.json, "after": known.map { fingerprint($0) }.json]
      }
      try workspace.writeJournal(entries, under: "repo/")
      let before = try workspace.everything()
      workspace.command("recover", "--write", "--root", "repo")
      let changed = try workspace.changedFiles(since: before).filter { !$0.hasPrefix("repo/.stories-change/") }
      #expect(changed.isSubset(of: allowed.map { "repo/" + $0 }), "\(entries.json.encodedText())")
      #expect(FileSystem.stamp(of: workspace.location("repo/gate"))?.type != .link)
      if !changed.isEmpty { undone += 1 }
    }
    #expect(undone > 0)
  }

  @Test func aSecretDoesNotFollowAnImageOfItsName() throws {
    let workspace = try Fixture("//- Secret.png\n//- Secret.json\n{}")
    try workspace.writeJournal([
      ["path": "Secret.png", "from": "Public.png"], ["path": "Secret.json", "from": "Public.json"],
    ])
    #expect(workspace.command("recover", "--write").status == 1)
    #expect(workspace.exists("Secret.json"))
  }

  @Test(arguments: [("private/id.png", "docs/id.png"), ("Keys.debug.xcconfig", "notes.debug.xcconfig")])
  func anIgnoredFileIsNotBroughtToLight(path: String, source: String) throws {
    let workspace = try Fixture("//- .gitignore\n\(path)\n//- \(path)")
    try workspace.commit()
    try workspace.writeJournal([["path": "Keys.png", "from": "notes.png"], ["path": path.json, "from": source.json]])
    #expect(workspace.command("recover", "--write").status == 1)
    #expect(workspace.exists(path))
  }

  @Test func aCommittedJournalIsNeitherCarriedOutNorRemoved() throws {
    let workspace = try Fixture("//- a.png")
    try workspace.writeJournal([["path": "a.png", "from": "b.png"]])
    try workspace.commit()
    #expect(try workspace.check().only?.message.includes("came with the repository") == true)
    #expect(workspace.command("fix", "--write").errors.includes("git rm -r .stories-change"))
    try workspace.remove(".stories-change/list.json")
    try workspace.write("//- .stories-change/0.old\ntheirs")
    #expect(workspace.command("fix", "--write").status == 1)
    #expect(workspace.exists("a.png") && workspace.exists(".stories-change/0.old"))
  }

  @Test func aJournalOfFormatOneIsUndone() throws {
    let shots = "Tests/__Snapshots__/TagTests"
    let workspace = try Fixture(
      """
      //- {Tests/TagTests.swift,App/Pay.storyboard,App.xcodeproj/project.pbxproj,\(shots)/testNew.1.txt}
      new
      //- .stories-change/{1,2,3,4}.old
      old
      //- \(shots)/testNew.1.png
      """)
    let old = fingerprint("old\n".utf8).json
    let new = fingerprint("new\n".utf8).json
    try workspace.writeJournal([
      ["path": "App/Pay.storyboard", "before": .null, "after": new, "from": .null],
      ["path": "Tests/TagTests.swift", "before": old, "after": new, "from": .null],
      ["path": "App.xcodeproj/project.pbxproj", "before": old, "after": new, "from": .null],
      ["path": "Export/Dead.png", "before": old, "after": .null, "from": .null],
      ["path": "Export/Dead.json", "before": old, "after": .null, "from": .null],
      ["path": "\(shots)/testNew.1.png".json, "before": .null, "after": .null, "from": "\(shots)/testOld.1.png".json],
      ["path": "\(shots)/testNew.1.txt".json, "before": .null, "after": .null, "from": "\(shots)/testOld.1.txt".json],
    ])
    #expect(workspace.command("recover", "--write").errors == "Put back 7 files.\n")
    let names = try workspace.everything().compactMapValues { $0 }.keys.map(\.fileName).sorted()
    #expect(names == ["Dead.json", "Dead.png", "TagTests.swift", "project.pbxproj", "testOld.1.png", "testOld.1.txt"])
    #expect(try workspace.read("Tests/TagTests.swift") == "old\n")
  }

  @Test(arguments: ["catalog", "report"], 0..<3)
  func aForgedManifestReachesNoFileOfTheUser(kind: String, seed: Int) throws {
    var random = Seeded(seed)
    let names = precious.map { $0.withoutPrefix("repo/site/") ?? "../../" + $0 } + ["door/a.png", "images/../notes.md"]
    for _ in 0..<8 {
      let workspace = try Fixture(withPreciousFilesAnd: "//- repo/Tag.swift\n#Preview { Tag() }")
      try workspace.shell("git init -q; rm -r repo/.git")
      let hasIndex = Bool.random(using: &random)
      if !hasIndex { try workspace.shell("rm repo/site/index.*") }
      let listed = names.filter { _ in Int.random(in: 0..<3, using: &random) > 0 }
      let manifest: JSON = ["format": 1, "kind": kind.json, "files": listed.json]
      try workspace.write(manifest.encoded(), to: "repo/site/.stories-catalog")
      let before = try workspace.everything()
      let result = workspace.command(kind == "report" ? "diff" : "catalog", "--root", "repo", "--out", "repo/site")
      #expect(result.status == (hasIndex ? 2 : 0), "\(result.errors)")
      let lost = try workspace.changedFiles(since: before).filter { before[$0] != nil }
      #expect(lost.isSubset(of: ["repo/site/.stories-catalog"]))
    }
  }

  @Test(arguments: [true, false])
  func aLinkOfTheRepositoryDoesNotChooseWhereOutputGoes(hasGit: Bool) throws {
    let workspace = try Fixture("//- repo/Tag.swift\nfunc story_One() -> UIView { Tag() }")
    try workspace.shell("mkdir away repo/real; ln -s ../away repo/site; ln -s real repo/inner")
    if hasGit { try workspace.shell("cd repo; git init -q; git add -A") }
    let results = [
      workspace.command("catalog", "--root", ".", "--out", "site/new", in: "repo"),
      workspace.command("diff", "--root", ".", "--out", "site", in: "repo"),
      workspace.command("generate", "registry", "--root", ".", "--out", "site", in: "repo"),
    ]
    for result in results { #expect(result.errors.includes("site is a symbolic link that leads out")) }
    #expect(try FileSystem.entries(of: workspace.location("away")).isEmpty)
    #expect(workspace.command("catalog", "--root", ".", "--out", "inner", in: "repo").status == 0)
    guard hasGit else { return }
    try workspace.link("repo/mine", to: "../away")
    #expect(workspace.command("catalog", "--out", "mine", in: "repo").status == 0)
  }

  @Test func aSettingsLinkGetsNoOtherFileQuoted() throws {
    let workspace = try Fixture("//- keys.yaml\nhunter2: 1\n//- team.yaml\nwatch: sometimes")
    try workspace.link("repo/.stories.yaml", to: "../keys.yaml")
    let errors = workspace.command("list", "--root", "repo").errors
    #expect(errors.includes("a link to a file outside") && !errors.includes("hunter2"))
    try workspace.link("other/.stories.yaml", to: "../team.yaml")
    #expect(workspace.command("list", "--root", "other").errors.includes("sometimes"))
  }
}
