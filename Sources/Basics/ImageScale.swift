/// The `N` of a name that ends in `@Nx`, else what the file records, else 1.
package func scale(ofImage path: String, density: Int? = nil) -> Int { splitScale(path.stem).scale ?? density ?? 1 }

package func splitScale(_ stem: String) -> (name: String, scale: Int?) {
  guard stem.utf8.last?.isASCII("x") == true, let parts = stem.cut(atLast: "@"),
    let scale = parts.after.withoutSuffix("x")?.asNumber, (1...9).contains(scale)
  else { return (stem, nil) }
  return (parts.before, scale)
}
