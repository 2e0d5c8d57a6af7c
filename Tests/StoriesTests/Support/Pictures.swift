/// The parts of a JPEG of 8 by 6 pixels that are read. `metadata` goes before the frame.
func jpeg(metadata: [UInt8] = [], scanLength: Int = 4) -> [UInt8] {
  let frame = jpegSegment(0xC0, [8, 0, 6, 0, 8, 0])
  let escapeAndRestart: [UInt8] = [0xFF, 0x00, 0xFF, 0xD0]
  let scan = jpegSegment(0xDA, [0]) + escapeAndRestart + [UInt8](repeating: 7, count: scanLength)
  return [[0xFF, 0xD8], metadata, frame, scan, [0xFF, 0xD9]].flatMap { $0 }
}

func jpegSegment(_ kind: UInt8, _ data: [UInt8]) -> [UInt8] {
  [0xFF, kind] + bigEndian(data.count + 2).suffix(2) + data
}

/// The parts of a HEIC of 8 by 6 pixels that are read, with `padding` bytes in its description.
func heic(padding: Int = 0) -> [UInt8] {
  func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
    let content = parts.flatMap { $0 }
    return bigEndian(content.count + 8) + Array(type.utf8) + content
  }
  let version = bigEndian(0)
  let properties = box("iprp", box("ipco", box("ispe", version, bigEndian(8), bigEndian(6))))
  let meta = box("meta", version, box("free", [UInt8](repeating: 0, count: padding)), properties)
  return box("ftyp", Array("heic".utf8)) + meta + box("mdat", [1, 2, 3])
}

private func bigEndian(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
