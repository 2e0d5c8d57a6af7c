/// Whether a line starts with the marker that Git puts at a conflict.
package func hasMergeConflict(_ bytes: [UInt8]) -> Bool {
  bytes.has("<<<<<<< ", at: 0) || bytes.indices.contains { bytes.has("\n<<<<<<< ", at: $0) }
}
