// Snapshots are recorded on a Mac, whose disk ignores case and Unicode form. Swift's `==` ignores the form already.
extension String {
  /// Equal for any two names that a Mac takes for the same file.
  package var diskKey: String {
    withBytes { bytes in
      guard bytes.isASCII else { return lowercased() }
      guard bytes.contains(where: \.isUppercase) else { return self }
      return String(unsafeUninitializedCapacity: bytes.count) { lowered in
        for index in bytes.indices { lowered[index] = bytes[index].lowercased }
        return bytes.count
      }
    }
  }

  /// The rest of this name, if a Mac would say that it starts with `prefix`.
  package func withoutDiskPrefix(_ prefix: String) -> String? {
    if isASCII, prefix.isASCII { return withoutASCIIPrefixInAnyCase(prefix) }
    // Characters are the unit here, since equal text can differ in its number of bytes.
    let length = prefix.count
    guard String(self.prefix(length)).diskKey == prefix.diskKey else { return nil }
    return String(dropFirst(length))
  }

  package func hasDiskPrefix(_ prefix: String) -> Bool { withoutDiskPrefix(prefix) != nil }

  private func withoutASCIIPrefixInAnyCase(_ prefix: String) -> String? {
    withBytes { bytes in
      prefix.withBytes { start in
        guard bytes.starts(with: start, by: { $0.lowercased == $1.lowercased }) else { return nil }
        return String(utf8: UnsafeBufferPointer(rebasing: bytes[start.count...]))
      }
    }
  }
}

/// The name of the manifest in the folder of a catalog or a report. A folder that has one is never indexed.
package let catalogMarker = ".stories-catalog"
