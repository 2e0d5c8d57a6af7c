/// Splits a byte stream into the bodies of `Content-Length` frames, however reads cut it.
package struct FrameReader {
  package enum Frame: Equatable {
    case body([UInt8])
    /// A body over the limit, which is being passed over.
    case tooLarge(Int)
    /// A header that cannot be read. The stream's framing is lost for good.
    case broken(String)
  }

  package static let bodyLimit = 64 << 20
  private static let headerLimit = 8192

  private var buffer: [UInt8] = []
  private var bodyLength: Int?
  private var bytesToSkip = 0

  package init() {}

  package mutating func frames(adding bytes: some Collection<UInt8>) -> [Frame] {
    let skipped = min(bytesToSkip, bytes.count)
    bytesToSkip -= skipped
    buffer += bytes.dropFirst(skipped)
    var frames: [Frame] = []
    var start = 0
    while let frame = next(from: &start) {
      frames.append(frame)
      if case .broken = frame { break }
    }
    if start > 0 { buffer = Array(buffer[start...]) }
    return frames
  }

  private mutating func next(from start: inout Int) -> Frame? {
    if bodyLength == nil, let problem = readHeader(from: &start) { return .broken(problem) }
    guard let length = bodyLength else { return nil }
    let available = min(length, buffer.count - start)
    guard available == length || length > Self.bodyLimit else { return nil }
    bodyLength = nil
    bytesToSkip = length - available
    defer { start += available }
    return length > Self.bodyLimit ? .tooLarge(length) : .body(Array(buffer[start..<start + length]))
  }

  /// Sets `bodyLength` once a whole header is there, or says what is wrong with it.
  private mutating func readHeader(from start: inout Int) -> String? {
    var length: Int?
    var cursor = start
    while let end = buffer[cursor...].prefix(Self.headerLimit).firstIndex(of: 10), end - start < Self.headerLimit {
      let line = String(decoding: buffer[cursor..<end].filter { $0 != 13 && $0 != 32 }, as: UTF8.self)
      let isFirst = cursor == start
      cursor = end + 1
      if line.isEmpty {
        start = cursor
        // Some clients end each body with a line break.
        if isFirst { continue }
        bodyLength = length
        return length == nil ? "a header has no Content-Length" : nil
      }
      guard let colon = line.firstIndex(of: ":"), line[..<colon].allSatisfy({ $0.isLetter || $0.isNumber || $0 == "-" })
      else { return "`\(line.prefix(60))` is not a header line" }
      guard line[..<colon].lowercased() == "content-length" else { continue }
      length = Int(line[colon...].dropFirst())
      // No client sends a gigabyte; waiting for one would swallow every later request.
      guard let length, (0...1 << 30).contains(length) else { return "`\(line.prefix(60))` is not a valid length" }
    }
    return buffer.count - start >= Self.headerLimit ? "a header is longer than \(Self.headerLimit) bytes" : nil
  }
}

package func framed(_ body: [UInt8]) -> [UInt8] { "Content-Length: \(body.count)\r\n\r\n".utf8 + body }
