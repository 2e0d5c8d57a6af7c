import Basics
import Incremental
import SourceModel

/// The Swift of a workspace as storyboards see it. Each table holds one aspect, so that an edit invalidates little.
final class ControllerSources {
  /// By the own name of each type in a file.
  typealias Members = Row<[String: Set<ClassMember>]>

  let files: Table<FileFacts<ControllerFacts>>
  let filesWithUses: Table<FileFacts<ControllerFacts>>
  let constants: Table<Constants.File>
  let members: Table<Members>
  let filesByMember: Lookup<ClassMember, Members>
  /// Each row has all the classes of its file.
  let filesByRuntimeName: Lookup<String, Row<[ControllerFacts.Class]>>
  private let filesByNameWithMacro: Lookup<String, Row<Set<String>>>
  private let filesWithFreestandingMacros: Table<Row<Bool>>

  init(_ files: Table<FileFacts<ControllerFacts>>) {
    self.files = files
    filesWithUses = files.filter { !$0.value.uses.isEmpty }
    constants = files.project { $0.value.constants.isEmpty ? nil : $0.value.constants }
    members = files.project { $0.value.members.isEmpty ? nil : $0.value.members }
    filesByMember = members.lookup { Array($0.value.values.joined()) }
    let renaming = files.project { $0.value.classes.contains(where: \.isRenamed) ? $0.value.classes : nil }
    filesByRuntimeName = renaming.lookup { $0.value.filter(\.isRenamed).compactMap(\.runtimeName) }
    let namesWithMacros = files.project { $0.value.macros.attachedTo.isEmpty ? nil : $0.value.macros.attachedTo }
    filesByNameWithMacro = namesWithMacros.lookup { Array($0.value) }
    filesWithFreestandingMacros = files.project { $0.value.macros.hasFreestanding ? true : nil }
  }

  /// At top level, Swift lets an attached macro only add a prefix or a suffix to its declaration's name.
  func macroMayDeclare(_ name: String) -> Bool {
    guard filesWithFreestandingMacros.isEmpty else { return true }
    return name.indices.contains { cut in hasMacro(name[..<cut]) || hasMacro(name[cut...]) }
  }

  private func hasMacro(_ name: Substring) -> Bool { filesByNameWithMacro.contains(String(name)) }
}
