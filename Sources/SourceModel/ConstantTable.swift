import Basics

/// The constants that each file declares, by qualified name. It is kept true file by file.
package final class ConstantTable {
  struct Constant {
    let path: WorkspacePath
    let value: Value
  }

  private var byFile: [WorkspacePath: [String: Value]] = [:]
  private var filesByName = FilesByKey<String>()
  private var ownersByMember: [String: Set<String>] = [:]

  package init() {}

  /// In the order of their paths.
  func constants(named name: String) -> [Constant] {
    filesByName[name].compactMap { path in
      byFile[path]?[name].map { Constant(path: path, value: $0) }
    }
  }

  /// The types that have a constant of this name, as their declarations and extensions spell them.
  func owners(of member: String) -> Set<String> { ownersByMember[member] ?? [] }

  package func replaceConstants(at path: WorkspacePath, with new: [String: Value]) {
    let old = byFile[path] ?? [:]
    guard old != new else { return }
    byFile[path] = new.isEmpty ? nil : new
    filesByName.replace(Set(old.keys), with: Set(new.keys), at: path)
    for name in old.keys where filesByName[name].isEmpty {
      guard let (owner, member) = name.cut(atLast: ".") else { continue }
      ownersByMember[member]?.remove(owner)
      if owners(of: member).isEmpty { ownersByMember[member] = nil }
    }
    for name in new.keys {
      guard let (owner, member) = name.cut(atLast: ".") else { continue }
      ownersByMember[member, default: []].insert(owner)
    }
  }
}
