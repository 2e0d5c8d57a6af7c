import StoryProtocol

enum Answer {
  case now(JSON)
  case later(LongAnswer<JSON>)
}

/// Ties a type of request to the function that answers it.
struct Route {
  /// Every request that is answered. A test checks that `docs/protocol.md` names each.
  static var all: [Route] {
    [
      Route(reading: Handlers.hover),
      Route(reading: Handlers.definition),
      Route(reading: Handlers.references),
      Route(reading: Handlers.completion),
      Route(reading: Handlers.documentSymbols),
      Route(reading: Handlers.workspaceSymbols),
      Route(reading: Handlers.codeLenses),
      Route(reading: Handlers.codeActions),
      Route(reading: Handlers.list),
      Route(reading: Handlers.show),
      Route(reading: Handlers.locate),
      Route(reading: Handlers.snapshots),
      Route(reading: Handlers.check, orStarting: Session.narrowedCheck, if: \.isNarrowed),
      Route(reading: Handlers.checkSettings),
      Route(reading: Handlers.status),
      Route(reading: Handlers.unread),
      Route(reading: Handlers.views),
      Route(reading: Handlers.view(_:)),
      Route(reading: Handlers.lookup),
      Route(reading: Handlers.thumbnails),
      Route(reading: Handlers.components),
      Route(reading: Handlers.uses),
      Route(reading: Handlers.affected, orStarting: Session.affected, if: \.of.isEmpty),
      Route(reading: Handlers.style),
      Route(reading: Handlers.storyboards),
      Route(reading: Handlers.storyboardGraph),
      Route(reading: Handlers.storyboardSuggest),
      Route(acting: { $0.handlers.openSnapshots }),
      Route(acting: Session.splitStoryboard),
      Route(acting: Session.accept),
      Route(acting: Session.fix),
      Route(acting: Session.rename),
      Route(acting: Session.recover),
      Route(acting: Session.sync),
      Route(starting: Session.diff),
      Route(starting: Session.diffImages),
      Route(starting: Session.history),
      Route(starting: Session.lastChanged),
    ]
  }

  let method: String
  let answer: (Session, JSON) throws -> Answer

  static func named(_ method: String) -> Route? { all.first { $0.method == method } }

  /// For a handler with no effect. If it meets a file that is newer than the index, it is asked once more.
  init<Asked: Request>(reading handler: @escaping (Handlers) -> (Asked) throws -> Asked.Result) {
    method = Asked.method
    answer = { session, params in
      let request = try Asked(params)
      session.workspaces.refresh()
      let result = try handler(session.handlers)(request)
      guard session.workspaces.noteOutdatedFiles() else { return .now(result.json) }
      session.workspaces.refresh()
      return .now(try handler(session.handlers)(request).json)
    }
  }

  /// For a handler that writes a file, opens a window or changes the session. It runs exactly once.
  init<Asked: Request>(acting handler: @escaping (Session) -> (Asked) throws -> Asked.Result) {
    method = Asked.method
    answer = { session, params in
      session.workspaces.refresh()
      return .now(try handler(session)(Asked(params)).json)
    }
  }

  /// For a handler whose work takes long. It refreshes the workspace itself, if it needs that.
  init<Asked: Request>(starting handler: @escaping (Session) -> (Asked) throws -> LongAnswer<Asked.Result>) {
    method = Asked.method
    answer = { session, params in .later(try handler(session)(Asked(params)).encoded) }
  }

  /// For a request that takes long only with some params.
  init<Asked: Request>(
    reading quickHandler: @escaping (Handlers) -> (Asked) throws -> Asked.Result,
    orStarting slowHandler: @escaping (Session) -> (Asked) throws -> LongAnswer<Asked.Result>,
    if takesLong: @escaping (Asked) -> Bool
  ) {
    let quick = Route(reading: quickHandler)
    let slow = Route(starting: slowHandler)
    method = Asked.method
    answer = { session, params in
      let route = takesLong(try Asked(params)) ? slow : quick
      return try route.answer(session, params)
    }
  }
}
