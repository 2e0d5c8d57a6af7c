import Basics
import Platform

/// The nearest folder from `start` upward that has our settings or is a Git checkout.
package func projectRoot(around start: AbsolutePath) -> AbsolutePath {
  ([start] + start.ancestors).first(where: isProjectRoot) ?? start
}

private func isProjectRoot(_ path: AbsolutePath) -> Bool {
  let folder = DiskFolder(path)
  if folder.stamp(of: ".git") != nil { return true }
  let settings = SettingsFile(chosen: nil, unit: .utf8) { try folder.readSettings($0, limit: YAMLParser.sizeLimit) }
  return settings.path != nil
}
