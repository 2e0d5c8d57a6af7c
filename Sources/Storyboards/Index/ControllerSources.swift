import Basics
import SourceModel

/// The facts of every Swift file, with lookups that are kept true file by file. None of them depends on the types.
final class ControllerSources {
  let constants = ConstantTable()
  private(set) var files: [WorkspacePath: ControllerFacts] = [:]
  private(set) var filesWithUses: Set<WorkspacePath> = []
  private(set) var filesByMember = FilesByKey<ClassMember>()
  private(set) var filesByRuntimeName = FilesByKey<String>()
  private var filesByNameWithMacro = FilesByKey<String>()
  private var filesWithFreestandingMacros: Set<WorkspacePath> = []

  init(_ files: [WorkspacePath: ControllerFacts] = [:]) {
    for (path, facts) in files { replaceFacts(at: path, with: facts) }
  }

  func replaceFacts(at path: WorkspacePath, with new: ControllerFacts?) {
    let old = files[path]
    files[path] = new
    constants.replaceConstants(at: path, with: new?.constants ?? [:])
    filesByMember.replace(old?.allMembers ?? [], with: new?.allMembers ?? [], at: path)
    filesByRuntimeName.replace(old?.runtimeNames ?? [], with: new?.runtimeNames ?? [], at: path)
    filesByNameWithMacro.replace(old?.macros.attachedTo ?? [], with: new?.macros.attachedTo ?? [], at: path)
    filesWithUses.remove(path)
    filesWithFreestandingMacros.remove(path)
    guard let new else { return }
    if !new.uses.isEmpty { filesWithUses.insert(path) }
    if new.macros.hasFreestanding { filesWithFreestandingMacros.insert(path) }
  }

  /// At top level, Swift lets an attached macro only add a prefix or a suffix to its declaration's name.
  func macroMayDeclare(_ name: String) -> Bool {
    guard filesWithFreestandingMacros.isEmpty else { return true }
    return name.indices.contains { cut in hasMacro(name[..<cut]) || hasMacro(name[cut...]) }
  }

  private func hasMacro(_ name: Substring) -> Bool { !filesByNameWithMacro[String(name)].isEmpty }
}
