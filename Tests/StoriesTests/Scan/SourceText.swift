import Basics
import Foundation

/// Swift source, with a name for messages.
struct SourceText {
  let name: String
  let text: String
}

/// The Swift files in these folders of the project.
func projectSources(in folders: [String]) throws -> [SourceText] {
  var sources: [SourceText] = []
  for folder in folders {
    let subpaths = try FileManager.default.subpathsOfDirectory(atPath: "\(projectRoot)/\(folder)")
    for subpath in subpaths.sorted() where subpath.hasSuffix(".swift") {
      let name = "\(folder)/\(subpath)"
      let data = try Data(contentsOf: URL(fileURLWithPath: "\(projectRoot)/\(name)"))
      sources.append(SourceText(name: name, text: String(utf8: data)))
    }
  }
  return sources
}
