import CZstd

/// Xcode stores some objects with zstd, and others as they are. Its frames need not state their size.
package func unpacked(_ stored: [UInt8], limit: Int) throws(UnreadableBundle) -> [UInt8] {
  let signature: [UInt8] = [0x28, 0xB5, 0x2F, 0xFD]
  guard stored.starts(with: signature) else { return stored }
  guard let stream = ZSTD_createDStream() else { throw UnreadableBundle("libzstd could not start") }
  defer { ZSTD_freeDStream(stream) }
  var bytes: [UInt8] = []
  var piece = [UInt8](repeating: 0, count: ZSTD_DStreamOutSize())
  var read = 0
  while bytes.count <= limit {
    let step = stored.withUnsafeBytes { source in
      piece.withUnsafeMutableBytes { destination in
        var input = ZSTD_inBuffer(src: source.baseAddress, size: source.count, pos: read)
        var output = ZSTD_outBuffer(dst: destination.baseAddress, size: destination.count, pos: 0)
        let outcome = ZSTD_decompressStream(stream, &output, &input)
        return (outcome: outcome, read: input.pos, written: output.pos)
      }
    }
    let isStuck = step.read == read && step.written == 0
    guard ZSTD_isError(step.outcome) == 0, !isStuck else {
      throw UnreadableBundle("an object is damaged or cut off; download the bundle again")
    }
    read = step.read
    bytes += piece[..<step.written]
    if step.outcome == 0, read == stored.count, bytes.count <= limit { return bytes }
  }
  throw UnreadableBundle("an object unpacks to more than \(limit >> 20) MiB, which is the limit")
}
