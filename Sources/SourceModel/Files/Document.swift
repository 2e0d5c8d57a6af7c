import Basics
import SwiftScan

/// The text of one file, open in an editor or read from disk. What is derived from it is made when first needed.
package final class Document {
  package static let sizeLimit = 16 << 20

  package let uri: String
  package let isSwift: Bool
  private let unit: ColumnUnit
  /// Holds the text until it is lexed. From then on `tokenized` does, so that an edit copies nothing.
  private var plain: [UInt8]
  private var tokenized: TokenizedText?
  private var cachedOutline: Outline?
  private var cachedLines: LineMap?

  package init(uri: String, bytes: [UInt8], isSwift: Bool, unit: ColumnUnit) {
    self.uri = uri
    self.isSwift = isSwift
    self.unit = unit
    plain = bytes
  }

  /// One that was read from disk has no URI.
  package var isOpen: Bool { !uri.isEmpty }

  package var bytes: [UInt8] { tokenized?.bytes ?? plain }

  package var lines: LineMap {
    let lines = cachedLines ?? LineMap(bytes, unit: unit)
    cachedLines = lines
    return lines
  }

  /// Nil for another language, and past the size limit.
  package var text: TokenizedText? {
    guard isSwift, bytes.count <= Self.sizeLimit else { return nil }
    if tokenized == nil {
      tokenized = TokenizedText(plain)
      plain = []
    }
    return tokenized
  }

  package var outline: Outline? {
    if cachedOutline == nil { cachedOutline = text.map(Outline.init) }
    return cachedOutline
  }

  package func replaceAll(with replacement: [UInt8]) {
    plain = replacement
    tokenized = nil
    forgetDerived()
  }

  package func replace(_ range: TextRange, with replacement: [UInt8]) {
    let start = lines.offset(at: range.start)
    let end = lines.offset(at: range.end)
    let offsets = min(start, end)..<max(start, end)
    forgetDerived()
    if bytes.count + replacement.count > Self.sizeLimit {
      plain = bytes
      tokenized = nil
    }
    if tokenized == nil {
      plain.replaceSubrange(offsets, with: replacement)
    } else {
      tokenized?.replace(offsets, with: replacement)
    }
  }

  private func forgetDerived() {
    cachedOutline = nil
    cachedLines = nil
  }
}
