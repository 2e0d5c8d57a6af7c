import Basics
import StoryProtocol
import Testing

@Suite struct EditFormTests {
  private func rename(_ story: String, announcing workspaceEdit: JSON) throws -> JSON {
    let workspace = try recordedTags("One")
    try workspace.write("//- Card.swift\n#Preview(\"Plain\") { Card() }")
    try workspace.start(capabilities: ["workspace": ["workspaceEdit": workspaceEdit]])
    return try workspace.request("stories/rename", ["story": story.json, "name": "New"])
  }

  @Test func aClientGetsOnlyTheFormThatItAnnounces() throws {
    #expect(try rename("Plain", announcing: [:])["edit"].members?.map(\.key) == ["changes"])
    #expect(
      try rename("Plain", announcing: ["documentChanges": true])["edit"].members?.map(\.key) == ["documentChanges"])
    #expect(
      try rename("One", announcing: ["resourceOperations": ["rename"]])["edit"]["documentChanges"].elements.count == 2)
  }

  @Test func aClientThatCannotMoveImagesGetsNoHalfOfARename() throws {
    let result = try rename("One", announcing: ["documentChanges": true])
    #expect(result["edit"].isNull)
    #expect(result["written"] == false)
    #expect(result["notes"].elements.only?.text.includes("Pass `write`") == true)
  }
}
