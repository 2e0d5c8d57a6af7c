/// Splits a byte stream into the bodies of `Content-Length` frames, however reads cut it.
package struct FrameReader {
  package enum Frame: Equatable {
    case body([UInt8])
    /// A body over the limit, which is being passed over.
    case tooLarge(Int)
    /// A header that cannot be read. The stream's framing is lost for good.
    case broken(String)
  }

  /// Far above any source file, and small enough to hold in memory.
  package static let bodyLimit = 64 * 1024 * 1024
  /// No client sends more than a gigabyte; waiting for it to pass would swallow every later request.
  private static let plausibleLengths = 0...(1024 * 1024 * 1024)
  /// A header has two short lines. Text that runs on is not one.
  private static let headerLimit = 8192
  /// How much of a bad line a message quotes.
  private static let quotedLength = 60

  private struct BadHeader: Error {
    let problem: String
  }

  private var buffer: [UInt8] = []
  /// Set between a header and the end of its body.
  private var bodyLength: Int?
  /// What is still to come of a body over the limit.
  private var bytesToSkip = 0

  package init() {}

  package mutating func frames(adding bytes: some Collection<UInt8>) -> [Frame] {
    let skipped = min(bytesToSkip, bytes.count)
    bytesToSkip -= skipped
    buffer += bytes.dropFirst(skipped)
    var frames: [Frame] = []
    var start = 0
    do {
      while let frame = try nextFrame(from: &start) { frames.append(frame) }
    } catch {
      frames.append(.broken(error.problem))
    }
    if start > 0 { buffer = Array(buffer[start...]) }
    return frames
  }

  /// Nil until enough has arrived. Moves `start` past what it has used.
  private mutating func nextFrame(from start: inout Int) throws(BadHeader) -> Frame? {
    if bodyLength == nil { bodyLength = try readHeader(from: &start) }
    guard let length = bodyLength else { return nil }
    let arrived = start..<start + min(length, buffer.count - start)
    let isTooLarge = length > Self.bodyLimit
    guard arrived.count == length || isTooLarge else { return nil }
    bodyLength = nil
    bytesToSkip = length - arrived.count
    start = arrived.upperBound
    return isTooLarge ? .tooLarge(length) : .body(Array(buffer[arrived]))
  }

  /// The body's length, once a whole header is there.
  private func readHeader(from start: inout Int) throws(BadHeader) -> Int? {
    var length: Int?
    var cursor = start
    while let end = endOfLine(from: cursor), end - start < Self.headerLimit {
      let line = compactLine(cursor..<end)
      let isFirst = cursor == start
      cursor = end + 1
      if line.isEmpty {
        start = cursor
        // Some clients end each body with a line break.
        if isFirst { continue }
        guard let length else { throw BadHeader(problem: "a header has no Content-Length") }
        return length
      }
      if let stated = try Self.contentLength(in: line) { length = stated }
    }
    guard buffer.count - start < Self.headerLimit else {
      throw BadHeader(problem: "a header is longer than \(Self.headerLimit) bytes")
    }
    return nil
  }

  private func endOfLine(from start: Int) -> Int? {
    buffer[start...].prefix(Self.headerLimit).firstIndex(of: UInt8(ascii: "\n"))
  }

  /// A header line without its spaces and its CR.
  private func compactLine(_ range: Range<Int>) -> String {
    let kept = buffer[range].filter { $0 != UInt8(ascii: "\r") && $0 != UInt8(ascii: " ") }
    return String(decoding: kept, as: UTF8.self)
  }

  /// Nil for a line that holds some other field.
  private static func contentLength(in line: String) throws(BadHeader) -> Int? {
    guard let colon = line.firstIndex(of: ":"), isFieldName(line[..<colon]) else {
      throw BadHeader(problem: "`\(line.prefix(quotedLength))` is not a header line")
    }
    guard line[..<colon].lowercased() == "content-length" else { return nil }
    guard let length = Int(line[colon...].dropFirst()), plausibleLengths.contains(length) else {
      throw BadHeader(problem: "`\(line.prefix(quotedLength))` is not a valid length")
    }
    return length
  }

  private static func isFieldName(_ text: Substring) -> Bool {
    text.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
  }
}

package func framed(_ body: [UInt8]) -> [UInt8] { "Content-Length: \(body.count)\r\n\r\n".utf8 + body }
