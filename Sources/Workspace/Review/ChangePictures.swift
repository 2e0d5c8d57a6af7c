import Pictures

/// The files that show a change: its two versions, and a mask of the pixels that differ.
package struct ChangePictures: Sendable {
  package let before: [UInt8]?
  package let after: [UInt8]?
  package let mask: [UInt8]?

  /// What cannot be read is nil. The comparison has said why.
  package init(before: StoredFile?, after: StoredFile?, noise: Int, store: ImageStore) {
    func bytes(of file: StoredFile?) -> [UInt8]? {
      guard let file, case .bytes(let bytes)? = try? store.content(of: file) else { return nil }
      return bytes
    }

    self.before = bytes(of: before)
    self.after = bytes(of: after)
    if let old = self.before, let new = self.after, old != new {
      mask = try? PNGPair(before: old, after: new, noise: noise).mask()
    } else {
      mask = nil
    }
  }
}
