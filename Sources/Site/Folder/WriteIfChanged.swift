import Basics
import Platform

/// Returns whether it wrote. An unchanged file keeps its date, so that nothing is rebuilt or uploaded for it.
@discardableResult
func writeIfChanged(_ bytes: [UInt8], to path: AbsolutePath) throws -> Bool {
  let existing = try? FileSystem.read(path, limit: bytes.count)
  guard existing?.bytes != bytes else { return false }
  do {
    try FileSystem.makeFolder(path.parentFolder)
    try FileSystem.write(bytes, to: path)
  } catch {
    throw Failure.usage("\(path) could not be written: \(error); fix it, or give `--out` another folder")
  }
  return true
}
