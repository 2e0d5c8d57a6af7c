extension Outline {
  /// Whether the file has `import module`, in any of its forms.
  package func imports(_ module: StaticString) -> Bool { importedModules.contains(module.description) }

  package var importsTestFramework: Bool { !importedModules.isDisjoint(with: ["XCTest", "Testing", "Quick"]) }

  func readImports() -> Set<String> {
    var modules = Set<String>()
    for index in all where tokens[index].keyword == .import {
      // In `import struct Shop.Tag`, a keyword comes before the module.
      let moduleIndex = keyword(index + 1) == .none ? index + 1 : index + 2
      if let module = name(moduleIndex) { modules.insert(module) }
    }
    return modules
  }
}
