/// A scale has one digit, so a name such as `sale@50x` keeps its ending.
private let plausibleScales = 1...9

/// The `N` of a name that ends in `@Nx`, else what the file records, else 1.
package func scale(ofImage path: WorkspacePath, density: Int? = nil) -> Int {
  if let named = splitScale(path.stem).scale { return named }
  return density ?? 1
}

/// A file's stem, taken apart at its `@Nx`.
package struct ScaledName {
  package let name: String
  package let scale: Int?
}

package func splitScale(_ stem: String) -> ScaledName {
  // The last byte rules out most names before any string is made.
  guard stem.utf8.last == UInt8(ascii: "x"),
    let parts = stem.cut(atLast: "@"),
    let scale = parts.after.withoutSuffix("x")?.asNumber,
    plausibleScales.contains(scale)
  else { return ScaledName(name: stem, scale: nil) }
  return ScaledName(name: parts.before, scale: scale)
}
