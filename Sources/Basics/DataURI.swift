/// The kinds of image that snapshots come in.
package enum ImageFormat: String, CaseIterable, Sendable {
  case png, jpeg, heic

  /// By its first bytes, since a JPEG is sometimes named `.png`.
  package init?(of bytes: [UInt8]) {
    if bytes.has("PNG\r\n", at: 1) {
      self = .png
    } else if bytes.starts(with: [0xFF, 0xD8]) {
      self = .jpeg
    } else if bytes.has("ftyp", at: 4) {
      self = .heic
    } else {
      return nil
    }
  }

  fileprivate var dataURIPrefix: String { "data:image/\(rawValue);base64," }
}

package func isImageName(_ name: String) -> Bool {
  [".png", ".jpg", ".jpeg", ".heic"].contains(where: name.lowercased().hasSuffix)
}

/// Nil for bytes that are no image.
package func dataURI(ofImage bytes: [UInt8]) -> String? {
  ImageFormat(of: bytes).map { $0.dataURIPrefix + base64(bytes) }
}

/// Undoes `dataURI(ofImage:)`.
package func image(inDataURI uri: String) -> (format: ImageFormat, bytes: [UInt8])? {
  guard let format = ImageFormat.allCases.first(where: { uri.utf8.starts(with: $0.dataURIPrefix.utf8) }) else {
    return nil
  }
  return (format, uri.withBytes { bytes(inBase64: $0[format.dataURIPrefix.utf8.count...]) })
}

private let base64Digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
private let bitsPerDigit = 6

/// Writes each three bytes as four digits of six bits, and pads the last group with `=`.
package func base64(_ bytes: [UInt8]) -> String {
  let digits = base64Digits
  return String(unsafeUninitializedCapacity: (bytes.count + 2) / 3 * 4) { text in
    var count = 0
    for start in stride(from: 0, to: bytes.count, by: 3) {
      var group = 0
      for offset in start..<start + 3 {
        group = group << 8 | (offset < bytes.count ? Int(bytes[offset]) : 0)
      }
      for place in 0..<4 {
        let isPadding = start + place > bytes.count
        let value = (group >> (bitsPerDigit * (3 - place))) & 0b11_1111
        text[count] = isPadding ? UInt8(ascii: "=") : digits[value]
        count += 1
      }
    }
    return count
  }
}

/// Passes over what is no digit.
private func bytes(inBase64 text: Slice<UnsafeBufferPointer<UInt8>>) -> [UInt8] {
  var values = [UInt8?](repeating: nil, count: Int(UInt8.max) + 1)
  for (value, digit) in base64Digits.enumerated() { values[Int(digit)] = UInt8(value) }
  var bytes: [UInt8] = []
  bytes.reserveCapacity(text.count / 4 * 3)
  var pending = 0
  var pendingBits = 0
  for digit in text {
    guard let value = values[Int(digit)] else { continue }
    pending = pending << bitsPerDigit | Int(value)
    pendingBits += bitsPerDigit
    guard pendingBits >= UInt8.bitWidth else { continue }
    pendingBits -= UInt8.bitWidth
    bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
  }
  return bytes
}
