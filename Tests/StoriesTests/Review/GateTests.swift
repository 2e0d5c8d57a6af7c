import Basics
import StoryProtocol
import Testing

private let shots = "Tests/__Snapshots__"
private let image = "\(shots)/TagTests/testOne.1.png"

extension Fixture {
  /// Moves `repo`'s snapshots into a submodule, and commits both.
  fileprivate func makeSubmodule() throws {
    try shell(
      """
      mv repo/\(shots) store; (cd store; git init -q; git add -A; git commit -qm All); store=$PWD/store
      cd repo; git init -q; git submodule -q add "$store" \(shots)
      git config -f .gitmodules submodule.\(shots).ignore all; git add -A; git commit -qm All
      """)
  }

  /// Runs the built executable in the root, with `script` in place of git.
  fileprivate func run(_ arguments: String, withGit script: String) throws -> String {
    try write("//- .bin/git\n#!/bin/sh\n\(script)")
    return try shell(
      "chmod +x .bin/git; PATH=$PWD/.bin:$PATH '\(Child.executable)' \(arguments) 2>&1 || echo \"exit $?\"")
  }
}

@Suite struct GateTests {
  @Test func aSubmoduleIsComparedFromOutsideAndFromInside() throws {
    let workspace = try recordedTags("One", "Two", under: "repo/")
    try workspace.makeSubmodule()
    #expect(workspace.command("diff", "--exit-code", in: "repo").status == 0)
    try workspace.write(Drawing().png(), to: "repo/\(image)")
    try workspace.shell("cd repo/\(shots)/TagTests; rm testTwo.1.png; echo 1 >../new.txt")
    let summary = "1 changed, 1 removed, in 2 stories"
    #expect(workspace.command("diff", in: "repo").errors.hasPrefix(summary))
    #expect(workspace.command("diff", in: "repo/\(shots)").errors.hasPrefix("1 changed, 1 removed"))
    try workspace.shell("cd repo; (cd \(shots); git commit -qam New); git add -f \(shots); git commit -qm New")
    #expect(workspace.command("diff", "HEAD~", "HEAD", in: "repo").errors.hasPrefix(summary))
    #expect(workspace.command("check", "--since", "HEAD~", in: "repo").output.includes("snapshot-missing"))
    try workspace.shell("cd repo; git submodule -q deinit -f --all")
    let unread = workspace.command("diff", "HEAD~", "HEAD", "--exit-code", in: "repo")
    #expect(unread.status == 1)
    #expect(unread.errors.includes("git submodule update --init") && unread.errors.includes("1 folder not compared"))
  }

  @Test func snapshotsBehindALinkDoNotPass() throws {
    let workspace = try recordedTags("One", under: "repo/")
    try workspace.shell("mv repo/\(shots) away; ln -s ../../away repo/\(shots); cd repo; git init -q")
    let result = workspace.command("diff", "--exit-code", in: "repo")
    #expect(result.status == 1)
    #expect(result.errors.includes("is a symbolic link"))
  }

  @Test func aNewColourSpaceIsAChangeAndANewNameForItIsNot() throws {
    let workspace = try recordedTags("One")
    try workspace.write(Drawing().png(), to: image)
    try workspace.commit()
    try workspace.write(Drawing().png(chunks: Drawing.chunk("cICP", [1, 13, 0, 1])), to: image)
    #expect(try workspace.ask(DiffRequest()).changes.map(\.status) == [.identical])
    try workspace.write(Drawing().png(chunks: Drawing.chunk("cICP", [12, 13, 0, 1])), to: image)
    #expect(try workspace.ask(DiffRequest()).changes.map(\.status) == [.identical])
    for format in ["text", "markdown"] {
      let result = workspace.command("diff", "--format", format, "--exit-code")
      #expect(result.status == 1)
      #expect(result.output.includes("the colour profile changed"))
    }
  }

  @Test(arguments: [8, 16])
  func colourUnderFullTransparencyDoesNotCount(depth: Int) throws {
    let workspace = try recordedTags("One")
    try workspace.write(Drawing(filledWith: Drawing.clear).png(depth: depth), to: image)
    try workspace.commit()
    let optimised = Drawing(filledWith: [65535, 65535, 65535, 0])
    try workspace.write(optimised.png(depth: depth), to: image)
    #expect(try workspace.ask(DiffRequest()).changes.map(\.status) == [.identical])
    try workspace.write(optimised.painting(0..<2, 0..<1).png(depth: depth), to: image)
    #expect(try workspace.ask(DiffRequest()).changes.map(\.changedPixels) == [2])
  }

  @Test func whatASparseCheckoutLeavesOutIsComparedAsGitHasIt() throws {
    let workspace = try recordedTags("One", "Two")
    try workspace.commit()
    try workspace.write(Drawing().png(), to: image)
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --no-cone '/*' '!*.png'")
    #expect(try workspace.ask(DiffRequest()).changes.isEmpty)
    let changes = try workspace.ask(DiffRequest(base: "HEAD~")).changes
    #expect(changes.map { "\($0.status) \($0.owner?.title ?? "")" } == ["changed Tag/One"])
  }

  @Test func theSummarySaysWhenNothingWasCompared() throws {
    let workspace = try recordedTags("One", under: "repo/")
    try workspace.shell("mkdir failures; git init -q")
    #expect(
      workspace.command("diff", "--failures", "failures", "--root", "repo").errors.hasPrefix("Nothing to compare"))
    try workspace.write(Drawing().png(), to: "failures/NewTests/testOne.1.png")
    let unpaired = workspace.command("diff", "--failures", "failures", "--root", "repo", "--format", "markdown")
    #expect(unpaired.output.hasPrefix("### Snapshots: nothing to compare, with 1 image not paired"))
    #expect(workspace.command("diff", "--root", "repo/Sources").errors.hasPrefix("Nothing to compare"))
  }

  @Test func aNameThatNeverExistedFails() throws {
    let workspace = try recordedTags("One")
    try workspace.write("//- Gone.swift\n")
    try workspace.commit()
    try workspace.remove("Gone.swift")
    #expect(workspace.command("check", "Gone.swift").status == 0)
    try workspace.commit()
    #expect(workspace.command("check", "Gone.swift").status == 0)
    #expect(workspace.command("check", "Sources/Tga.swift").errors.includes("Tga.swift does not exist"))
    #expect(workspace.command("check", "Sorces", "--since", "HEAD").status == 1)
    #expect(workspace.command("snapshots", "One", "--variant", "dark", "--json").status == 1)
    #expect(workspace.command("snapshots", "One", "--variant", "default").status == 0)
  }

  @Test func aPathMayBeSpeltInAnotherCase() throws {
    let workspace = try recordedTags("One")
    try workspace.write(Array("junk".utf8), to: image)
    #expect(workspace.command("check", image.uppercased()).output.includes("snapshot-corrupt"))
    try workspace.write(Drawing().png(), to: image)
    try workspace.commit()
    try workspace.shell("git config core.ignoreCase true; mv \(image) \(shots)/TagTests/testONE.1.png")
    try workspace.write(Drawing(width: 3).png(), to: "\(shots)/TagTests/testONE.1.png")
    #expect(workspace.command("diff").errors.hasPrefix("1 changed, in 1 story"))
  }

  @Test(arguments: [1, 69])
  func whatAFailingGitSaysIsPassedOn(status: Int) throws {
    let workspace = try recordedTags("One")
    try workspace.commit()
    for command in ["diff", "diff main...", "check --since HEAD"] {
      let said = try workspace.run(command, withGit: "echo 'xcrun: error: no developer tools' >&2; exit \(status)")
      #expect(said.includes("no developer tools") && said.hasSuffix("exit 2\n"), "\(said)")
    }
  }

  @Test func aPartialCloneFetchesInBatchesAndABaseThatIsOutOfReachIsAnError() throws {
    let workspace = try recordedTags("One", under: "origin/")
    try workspace.write("//- origin/\(shots)/TagTests/testGone.1.png")
    try workspace.shell(
      """
      cd origin; for n in $(seq 30); do echo "struct View$n {}" >View$n.swift; done
      git init -q; git config uploadpack.allowFilter true; git add -A; git commit -qm Old
      for file in View*.swift; do echo >>$file; done; cp \(image) \(shots)/TagTests/testGone.1.png; git commit -qam New
      cd ..; for name in near far; do git clone -q --filter=blob:none "file://$PWD/origin" $name; done
      git -C far remote set-url origin "file://$PWD/absent"
      """)
    #expect(workspace.command("check", "--since", "HEAD~", "--strict", in: "near").status == 0)
    #expect(try workspace.shell("ls near/.git/objects/pack/*.pack | wc -l").trimmed == "3")
    let result = workspace.command("check", "--since", "HEAD~", in: "far")
    #expect(result.status == 2)
    #expect(result.errors.includes("could not fetch from `origin`"))
  }

  @Test func fewFileDescriptorsGiveAnErrorAndNoTrap() throws {
    let workspace = try recordedTags("One")
    try workspace.commit()
    try workspace.write(Drawing().png(), to: image)
    let statuses = try [6, 7, 64].map { limit in
      try workspace.shell(
        "sh -c 'ulimit -n \(limit); exec \"$0\" diff' '\(Child.executable)' >/dev/null 2>&1 || echo $?")
    }
    #expect(statuses == ["2\n", "2\n", ""])
  }
}

@Suite struct HiddenChangeTests {
  private let image = "Tests/__Snapshots__/TagTests/testOne.1.png"

  @Test(arguments: [
    "git update-index --assume-unchanged IMAGE", "git update-index --skip-worktree IMAGE",
    "touch Tests/__Snapshots__/TagTests/.stories-catalog", "echo 'sources: {exclude: [Tests/**]}' >.stories.yaml",
    "mv Tests/__Snapshots__ Pictures; ln -s ../Pictures Tests/__Snapshots__; git add -A; git -c user.name=a -c user.email=a@example.com commit -qm a",
  ])
  func aChangeIsSeenHoweverItIsHidden(step: String) throws {
    let workspace = try recordedTags("One")
    try workspace.commit()
    try workspace.shell(step.replacingAll("IMAGE", with: image))
    try workspace.write(Drawing(filledWith: Drawing.clear).png(), to: image)
    #expect(workspace.command("diff", "--exit-code").status == 1)
  }

  @Test(arguments: [true, false])
  func aGammaOtherThanThatOfSRGBIsANewProfile(isLinear: Bool) throws {
    let gamma: [UInt8] = isLinear ? [0, 1, 0x86, 0xA0] : [0, 0, 0xB1, 0x8E]
    let workspace = try recordedTags("One")
    try workspace.write(Drawing().png(), to: image)
    try workspace.commit()
    try workspace.write(Drawing().png(chunks: Drawing.chunk("gAMA", gamma)), to: image)
    #expect(workspace.command("diff", "--exit-code").status == (isLinear ? 1 : 0))
  }
}
