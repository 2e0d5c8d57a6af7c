import Basics
import StoryProtocol
import Testing
import Threads

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import StoryIndex

/// Each fast path against the plain way to get its result.
@Suite struct ShortcutTests {
  @Test func runsEndAtTheRightByteWhateverItIsAndWhereverItLies() {
    for stop in UInt8.min...UInt8.max {
      for length in 0..<18 {
        func text(_ filler: Unicode.Scalar) -> [UInt8] {
          Array(repeating: UInt8(ascii: filler), count: length) + [stop] + Array("\n.......".utf8)
        }
        #expect(text("x").lineEnd(from: 0) == length + (stop.isLineBreak ? 0 : 1))
        #expect(text(" ").endOfSpaces(from: 0) == length + (stop.isASCII(" ") ? 1 : 0))
        #expect(text("Z").endOfLetters(from: 0) == length + (stop.isLetter ? 1 : 0))
      }
    }
    #expect(Array("\ta\tlast line".utf8).lineEnd(from: 0) == 12)
  }

  @Test func oneOddByteIsSeenWhereverItLies() {
    for odd in UInt8.min...UInt8.max {
      let isPlain = odd >= 0x20 && odd < 0x7F && !#""\["#.utf8.contains(odd)
      for length in 1...18 {
        for place in 0..<length {
          var bytes = Array(repeating: UInt8(ascii: "x"), count: length)
          bytes[place] = odd
          #expect(bytes.withUnsafeBufferPointer { $0.isASCII } == odd.isASCII)
          #expect(bytes.withUnsafeBufferPointer { $0.isPlainInQuotes } == isPlain)
        }
      }
    }
  }

  @Test func aPathOutsideASCIIHashesLikeTheASCIIOneThatItEquals() throws {
    let ascii = Set((0..<UInt8(0x80)).map { String($0.scalar) })
    let twins = (UInt32(0x80)..<0x3000).compactMap(Unicode.Scalar.init).map { String($0) }.filter(ascii.contains)
    #expect(twins.count == 3)
    for twin in twins {
      let plain = try #require(ascii.first { $0 == twin })
      #expect(WorkspacePath("Shop/\(twin)it.swift").hashValue == WorkspacePath("Shop/\(plain)it.swift").hashValue)
    }
  }

  @Test(arguments: ["", "a", "\n", "a\r\nb\rc\n\nd", "a long first line\r\n", "\u{E9}\n\u{301}\n\r"])
  func linesAreThoseThatCharactersWouldGive(text: String) {
    #expect(text.lines == text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init))
  }

  @Test func namesAreReadAlikeInsideAndOutsideASCII() {
    #expect("URLCard_dark2_iPadOniOS".identifierWords == ["URL", "Card", "dark", "2", "iPad", "Oni", "OS"])
    #expect("URLC\u{E4}rd2_iP\u{E4}d".identifierWords == ["URL", "C\u{E4}rd", "2", "iP\u{E4}d"])
    #expect("TagTests".withoutDiskPrefix("tAG") == "Tests")
    #expect("Tag".withoutDiskPrefix("Tags") == nil)
    #expect("\u{C4}gTests".withoutDiskPrefix("a\u{308}G") == "Tests")
  }

  @Test func repeatsAreDroppedFromShortAndLongLists() {
    for count in 0..<20 {
      #expect((0..<count).map { $0 % 3 }.uniqued() == Array(0..<min(count, 3)))
    }
  }

  @Test(arguments: [false, true])
  func jsonSurvivesAChunkEndingAnywhere(isPretty: Bool) throws {
    let chunkSize = 64 * 1024
    for padding in chunkSize - 40..<chunkSize + 2 {
      let json: JSON = [String(repeating: "x", count: padding).json, ["é\"\\\n\u{1}": [12345, true]], "plain"]
      #expect(try JSON(parsing: json.encoded(pretty: isPretty)) == json)
    }
  }

  @Test func theStringHelpersTellUnicodeFormsApartWhereTheStandardOnesDoNot() {
    let composed = "Caf\u{E9}"
    let decomposed = "Cafe\u{301}"
    #expect(decomposed.hasPrefix(composed))
    #expect(decomposed.withoutPrefix(composed) == nil)
    #expect(decomposed.hasSuffix(composed))
    #expect(decomposed.withoutSuffix(composed) == nil)
    #expect(!decomposed.includes(composed))
    #expect(decomposed.includes("Cafe"))
  }

  @Test func groupingByRunsAlsoJoinsRunsThatLieApart() {
    let numbers = [1, 11, 2, 21, 21, 3, 12]
    #expect(numbers.grouped { $0 % 10 } == Dictionary(grouping: numbers) { $0 % 10 })
  }

  @Test func theLongestNameIsFoundInAnyCaseAndUnicodeForm() {
    let table = NameTable(["Sold", "Sold-out", "Caf\u{E9}"]) { $0 }
    let texts = ["Sold-out-dark", "Sold-in-dark", "SOLD-OUT", "Solder", "Cafe\u{301}-dark"]
    #expect(texts.map { table.longestStart(of: $0)?.rest } == ["dark", "in-dark", "", nil, "dark"])
  }

  @Test func theNearestPathsAreThoseThatAScanWouldFind() {
    let unsorted: [WorkspacePath] = ["A.swift", "A/B.swift", "A/B/C.swift", "A/B/D.swift", "A-B/C.swift", "AB/C.swift"]
    let paths = unsorted.sorted(byPath: { $0 })
    for path in paths + ["A/B/E.swift", "A/C.swift", "Z/Z.swift"] {
      #expect(Array(paths.nearest(to: path) { $0 }) == closest(paths, to: path) { $0 })
    }
  }

  @Test func aQueueKeepsItsOrderAndItsNilsAndCanBeUsedAgain() {
    let transform = { @Sendable (number: Int) in number % 3 == 0 ? nil : number * 2 }
    let queue = WorkQueue(transform)
    for count in [0, 5, 3000] {
      for start in stride(from: 0, to: count, by: 50) { queue.add(Array(start..<min(start + 50, count))) }
      #expect(queue.finish() == (0..<count).map(transform))
    }
  }
}

/// What `nearest` must give, found the slow way.
private func closest<Item>(_ items: [Item], to path: WorkspacePath, pathOf: @escaping (Item) -> WorkspacePath) -> [Item]
{
  let score = { (item: Item) in sharedPrefixCount(pathOf(item).names, path.names) }
  return items.filter { score($0) == items.map(score).max() }
}
