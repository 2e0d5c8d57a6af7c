import Basics
import StoryProtocol
import Testing

@Suite struct ShowPlaceTests {
  private let project = """
    //- App/Tag.swift
    import SwiftUI
    #Preview("Tall") {
      Tag()
    }
    #Preview("Left") { Tag() }; #Preview("Right") { Tag() }
    #Preview("App/Tag.swift:2") { Tag() }
    //- .stories.yaml
    //- Tag.swift
    #Preview("Top") { Tag() }
    """

  @Test(arguments: [
    ("App/Tag.swift:3", "Tall"), ("App/Tag.swift:4:80", "Tall"), ("./App/Tag.swift:2:1:", "Tall"),
    ("App/Tag.swift:5:3", "Left"), ("App/Tag.swift:5:29", "Right"), ("App/Tag.swift:2", "App/Tag.swift:2"),
  ])
  func aPlaceFindsItsStoryUnlessItIsAName(place: String, name: String) throws {
    #expect(try Fixture(project).show(place).name == name)
  }

  @Test func aPathStartsAtTheCurrentFolder() throws {
    let workspace = try Fixture(project)
    #expect(workspace.command("show", "Tag.swift:3", in: "App").output.hasPrefix("Tag/Tall"))
    #expect(workspace.command("show", "../Tag.swift:1", in: "App").output.hasPrefix("Tag/Top"))
    #expect(workspace.command("show", workspace.absolute("Tag.swift:1"), in: "App").output.hasPrefix("Tag/Top"))
    let printed = workspace.command("locate", "Right", in: "App").output.trimmed
    #expect(workspace.command("show", printed, in: "App").output.hasPrefix("Tag/Right"))
  }

  @Test(arguments: [
    ("App/Tag.swift:1", "Tag/Tall, on line 2"), ("App/Tag.swift:5", "2 stories are on line 5"),
    ("App/Tag.swift:0", "no story on line 0"), ("Tag.swift:9223372036854775807", "Tag/Top, on line 1"),
    ("Gone.swift:1", "not among the workspace's Swift files"), ("Tag.swift:x", "There is no story `Tag.swift:x`"),
  ])
  func aPlaceWithoutOneStorySaysWhy(place: String, message: String) throws {
    let result = try Fixture(project).command("show", place)
    #expect(result.status == 1)
    #expect(result.errors.includes(message))
  }
}
