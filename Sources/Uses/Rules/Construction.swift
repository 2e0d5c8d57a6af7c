import Basics

// Making a value is told from mentioning its type. Only the former brings in `body`, overrides and implementations.
extension NameLookup {
  /// `Tag(…)`, `Tag.self` and the like.
  func construct(_ meaning: inout Meaning, _ reference: Reference) {
    let isCalled = reference.arguments.shape != .notCalled
    for type in meaning.types {
      let isGuessed = reference.typeUse == .inferred && table.types[type].isView
      guard isCalled || isGuessed || reference.typeUse == .metatype else { continue }
      meaning.constructed.append(type)
      // Generic code can call only the required initialisers of a class, and those come with the value.
      guard isCalled || reference.typeUse == .metatype || table.types[type].keyword == .struct else { continue }
      let arguments = reference.typeUse == .metatype ? Arguments() : reference.arguments
      let fitting = initializers(of: type, taking: arguments)
      // Labels that fit nothing were misread, or belong to an initialiser of the SDK.
      let isMisread = fitting.isEmpty && !table.types[type].lineage.contains { table.types[$0].isExternal }
      meaning.symbols += isMisread ? initializers(of: type, taking: Arguments()) : fitting
    }
  }

  /// `.init(…)`, with any receiver or none.
  func initializers(_ reference: Reference, receiver: Meaning?) -> Meaning {
    var meaning = Meaning()
    guard let namesakes = table.byName[.initializer] else { return meaning }
    if reference.receiver == .implied {
      for type in nearby {
        let fitting = initializers(of: type, taking: reference.arguments)
        if !fitting.isEmpty { meaning.constructed.append(type) }
        meaning.symbols += fitting
      }
      // Falling back on `.init()` would construct nearly every type, so a type nearby is trusted.
      if meaning.symbols.isEmpty { meaning.guesses = guesses(namesakes, reference.arguments, onlyStatic: true) }
      meaning.guesses += scope.visible(namesakes.open, taking: reference.arguments)
      return meaning
    }
    // Any other receiver is a metatype, whose `.self` has led to all its initialisers.
    let own = (scope.levels.first?.prefix(1) ?? []) + scope.constraints
    let types = reference.receiver == .own ? Array(own) : receiver?.value.types ?? []
    meaning.symbols = types.flatMap { initializers(of: $0, taking: reference.arguments) }
    meaning.constructed = types
    meaning.value = receiver?.value ?? ValueTypes()
    return meaning
  }

  /// `Tag.fromNib()` makes a `Tag`, in code that knows it only as `Self`.
  func constructByInheritedFactory(_ meaning: inout Meaning, _ reference: Reference, receiver: Meaning?) {
    guard let receiver, receiver.constructed.isEmpty, !reference.isCapitalized else { return }
    for type in receiver.types where !table.types[type].parents.isEmpty {
      let isInherited = meaning.symbols.contains { table.owner(of: $0) != type && table[$0].isStatic }
      guard isInherited || meaning.symbols.isEmpty && reference.arguments.shape != .notCalled else { continue }
      meaning.constructed.append(type)
      meaning.guesses += initializers(of: type, taking: Arguments())
    }
  }

  private func initializers(of type: TypeID, taking arguments: Arguments) -> [Node] {
    table.byName[.initializer].map { scope.members($0, of: [type], taking: arguments) } ?? []
  }
}
