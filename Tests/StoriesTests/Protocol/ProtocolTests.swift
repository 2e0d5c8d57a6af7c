import Basics
import StoryProtocol
import Testing

@Suite struct ProtocolTests {
  @Test(arguments: [1, 2, 7, 1000])
  func framesSurviveAnyCutOfTheStream(size: Int) {
    let stream = Array("content-length: 2\r\nContent-Type: a; b\r\n\r\né".utf8) + framed(Array("{}".utf8))
    var reader = FrameReader()
    let frames = stride(from: 0, to: stream.count, by: size).flatMap {
      reader.frames(adding: stream[$0...].prefix(size))
    }
    #expect(frames == [.body(Array("é".utf8)), .body(Array("{}".utf8))])
  }

  @Test(arguments: ["Content-Length: abc", "Content-Length: -5", "Content-Length: 999999999999", "junk", "A: b"])
  func aBadHeaderIsReported(header: String) {
    var reader = FrameReader()
    guard case .broken? = reader.frames(adding: Array("\(header)\r\n\r\n{}".utf8)).only else {
      Issue.record("not refused")
      return
    }
  }

  @Test func aBodyOverTheLimitIsSkippedAndTheNextIsRead() {
    var reader = FrameReader()
    let size = FrameReader.bodyLimit + 1
    #expect(reader.frames(adding: Array("Content-Length: \(size)\r\n\r\n".utf8)) == [.tooLarge(size)])
    let skipped = Array(repeating: UInt8(ascii: " "), count: size)
    let next = Array("1".utf8)
    #expect(reader.frames(adding: skipped + framed(next)) == [.body(next)])
  }

  @Test func jsonRoundTripsAndRepairsBrokenText() throws {
    let text = #"{"a":[1,-2.5e3,true,null,"q\"\\\n\u0001é😀"],"b":{}}"#
    #expect(try JSON(parsing: Array(text.utf8)).encodedText() == text)
    #expect(try JSON(parsing: Array(#"["\ud83d\ude00","\ud800x"]"#.utf8)) == ["😀", "\u{FFFD}x"])
    #expect(try JSON(parsing: [UInt8(ascii: "\""), 0xFF, UInt8(ascii: "\"")]) == "\u{FFFD}")
  }

  @Test(arguments: ["", "{", "[1,]", "{\"a\" 1}", "01x", "\"\\q\"", "1 2", "-", String(repeating: "[", count: 100_000)])
  func badJSONIsAParseError(text: String) {
    guard case .invalid(.null, let error) = Message(parsing: Array(text.utf8)) else {
      Issue.record("not refused")
      return
    }
    #expect(error.code == -32700)
  }

  @Test(arguments: [
    "[]", "1", #"{"id":1,"method":"a"}"#, #"{"jsonrpc":"2.0","id":null,"method":"a"}"#, #"{"jsonrpc":"2.0","id":1}"#,
  ])
  func aBadEnvelopeIsAnInvalidRequest(text: String) {
    guard case .invalid(_, let error) = Message(parsing: Array(text.utf8)) else {
      Issue.record("not refused")
      return
    }
    #expect(error.code == -32600)
  }

  @Test func aNullResultIsWritten() {
    #expect(
      String(utf8: Message.response(id: "7", .success(.null)).body) == #"{"jsonrpc":"2.0","id":"7","result":null}"#)
  }

  @Test func urisAreDecodedAndEncoded() {
    #expect(URI.path(of: "file:///a/View%2BExt+%20b.swift") == "/a/View+Ext+ b.swift")
    #expect(URI.path(of: "file://localhost/a") == "/a")
    #expect(URI.path(of: "untitled:Untitled-1") == nil)
    #expect(URI.file("/a b/#?%é") == "file:///a%20b/%23%3F%25%C3%A9")
  }

  @Test func base64Pads() {
    #expect(["", "f", "fo", "foo", "foob"].map { base64(Array($0.utf8)) } == ["", "Zg==", "Zm8=", "Zm9v", "Zm9vYg=="])
  }
}

@Suite struct CodingTests {
  private func problem<R: Request>(_ type: R.Type, _ params: JSON) -> String? {
    do { _ = try R(params) } catch { return (error as? ResponseError)?.message }
    return nil
  }

  @Test func anErrorNamesTheMemberAndWhatItMustBe() {
    #expect(problem(ShowRequest.self, [:]) == "`story` is missing: pass a string.")
    #expect(problem(HoverRequest.self, [:]) == "`textDocument.uri` is missing: pass a string.")
    #expect(problem(ViewsRequest.self, ["without": "x"]) == "`without` must be `story` or `snapshot` or `picture`.")
    #expect(problem(CheckRequest.self, ["files": [1]]) == "`files[]` must be a string.")
    #expect(problem(AcceptRequest.self, ["failures": "f", "stories": "A"]) == "`stories` must be an array.")
    #expect(problem(FixRequest.self, ["write": "no"]) == "`write` must be true or false.")
    #expect(problem(DiffRequest.self, ["noise": 256]) == "`noise` must be a whole number from 0 to 255.")
    #expect(problem(LocateRequest.self, [:]) == "Pass either `story` or `image`.")
  }

  @Test func anEmptyTableOfLuaIsAListOrAnObject() throws {
    let request = try InitializeRequest(["initializationOptions": [], "workspaceFolders": [:], "capabilities": []])
    #expect(request.workspaceFolders.isEmpty)
    #expect(request.initializationOptions.wantsDiagnostics)
  }

  @Test func nilIsNullUnlessTheMemberIsOmitted() {
    #expect(SceneAddress(path: "a", id: nil).json == ["path": "a", "id": .null])
    #expect(ListRequest.Result(stories: []).json == ["stories": []])
    #expect(ChangedFile(path: "a", isCreated: true, diff: "").json == ["path": "a", "created": true, "diff": ""])
  }
}
