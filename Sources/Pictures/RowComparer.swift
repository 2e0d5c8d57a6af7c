import PNGBridge

/// Finds the pixels of a row that changed by more than the noise.
///
/// Its loops have no branch and no check, so that the compiler turns them into vector instructions.
final class RowComparer {
  /// Takes a value from a scale of 255 to one of 65,535.
  private static let widening: UInt16 = 257

  private let isWide: Bool
  private let noise: UInt8
  /// A byte for each sample, which is not zero if that changed. So each word stands for one pixel.
  private let flags: UnsafeMutableBufferPointer<UInt32>

  init(width: Int, isWide: Bool, noise: Int) {
    self.isWide = isWide
    self.noise = UInt8(clamping: noise)
    flags = .allocate(capacity: width)
    flags.initialize(repeating: 0)
  }

  deinit { flags.deallocate() }

  /// Nil if the rows are the same. Otherwise a word for each pixel that both have, which is not zero if
  /// that changed. It is valid until the next call.
  func changes(from old: UnsafeMutableRawBufferPointer, to new: UnsafeMutableRawBufferPointer)
    -> UnsafeBufferPointer<UInt32>?
  {
    let length = min(old.count, new.count)
    guard let old = old.baseAddress, let new = new.baseAddress, memcmp(old, new, length) != 0 else { return nil }
    if isWide {
      equalizeInvisiblePixels(old, new, length: length, alpha: UInt64(bigEndian: 0xFFFF))
    } else {
      equalizeInvisiblePixels(old, new, length: length, alpha: UInt32(bigEndian: 0xFF))
    }
    guard memcmp(old, new, length) != 0 else { return nil }
    let samples = isWide ? length / 2 : length
    flags.withMemoryRebound(to: UInt8.self) { flags in
      guard let flags = flags.baseAddress else { return }
      if isWide {
        flagWideSamples(old, new, count: samples, into: flags)
      } else {
        flagSamples(old, new, count: samples, into: flags)
      }
    }
    return UnsafeBufferPointer(rebasing: flags[..<(samples / PNGRows.samplesPerPixel)])
  }

  /// A pixel that is fully transparent on both sides has no colour, whatever an optimiser has stored for it.
  @inline(__always)
  private func equalizeInvisiblePixels<Pixel: FixedWidthInteger>(
    _ old: UnsafeMutableRawPointer, _ new: UnsafeMutableRawPointer, length: Int, alpha: Pixel
  ) {
    let old = old.assumingMemoryBound(to: Pixel.self)
    let new = new.assumingMemoryBound(to: Pixel.self)
    for index in 0..<length / MemoryLayout<Pixel>.size {
      new[index] = (old[index] | new[index]) & alpha == 0 ? old[index] : new[index]
    }
  }

  private func flagSamples(
    _ old: UnsafeRawPointer, _ new: UnsafeRawPointer, count: Int, into flags: UnsafeMutablePointer<UInt8>
  ) {
    let old = old.assumingMemoryBound(to: UInt8.self)
    let new = new.assumingMemoryBound(to: UInt8.self)
    let noise = noise
    for index in 0..<count {
      let distance = max(old[index], new[index]) &- min(old[index], new[index])
      flags[index] = distance > noise ? 1 : 0
    }
  }

  private func flagWideSamples(
    _ old: UnsafeRawPointer, _ new: UnsafeRawPointer, count: Int, into flags: UnsafeMutablePointer<UInt8>
  ) {
    let noise = UInt16(noise) * Self.widening
    for index in 0..<count {
      let one = UInt16(bigEndian: old.loadUnaligned(fromByteOffset: index &* 2, as: UInt16.self))
      let other = UInt16(bigEndian: new.loadUnaligned(fromByteOffset: index &* 2, as: UInt16.self))
      flags[index] = max(one, other) &- min(one, other) > noise ? 1 : 0
    }
  }
}

extension UnsafeBufferPointer<UInt32> {
  var flaggedCount: Int {
    // A narrow sum fits more lanes. libpng allows no row that could overflow it.
    var sum: UInt32 = 0
    for index in 0..<count { sum &+= self[index] == 0 ? 0 : 1 }
    return Int(sum)
  }

  /// From the first flagged pixel to the last, or `known` if all lie within that.
  func flaggedColumns(widening known: Range<Int>?) -> Range<Int>? {
    // Counting is several times as quick as searching, and most rows do not widen the box.
    if let known, Self(rebasing: self[..<known.lowerBound]).flaggedCount == 0,
      Self(rebasing: self[known.upperBound...]).flaggedCount == 0
    {
      return known
    }
    guard let first = firstIndex(where: { $0 != 0 }), let last = lastIndex(where: { $0 != 0 }) else { return nil }
    return first..<last + 1
  }
}
