import StoryProtocol

enum Answer {
  case now(JSON)
  case later(LongAnswer<JSON>)
}

/// Ties a type of request to the function that answers it.
struct Route {
  /// Every request that is answered. A test checks that `docs/protocol.md` names each. Swift 6.0 cannot take `Handlers.hover`
  /// here, hence the closures.
  static var all: [Route] {
    [
      Route(reading: { $0.hover }),
      Route(reading: { $0.definition }),
      Route(reading: { $0.references }),
      Route(reading: { $0.completion }),
      Route(reading: { $0.documentSymbols }),
      Route(reading: { $0.workspaceSymbols }),
      Route(reading: { $0.codeLenses }),
      Route(reading: { $0.codeActions }),
      Route(reading: { $0.list }),
      Route(reading: { $0.show }),
      Route(reading: { $0.locate }),
      Route(reading: { $0.snapshots }),
      Route(reading: { $0.check }, orStarting: { $0.narrowedCheck }, if: \.isNarrowed),
      Route(reading: { $0.checkSettings }),
      Route(reading: { $0.status }),
      Route(reading: { $0.unread }),
      Route(reading: { $0.views }),
      Route(reading: { $0.view(_:) }),
      Route(reading: { $0.lookup }),
      Route(reading: { $0.thumbnails }),
      Route(reading: { $0.components }),
      Route(reading: { $0.uses }),
      Route(reading: { $0.affected }, orStarting: { $0.affected }, if: \.of.isEmpty),
      Route(reading: { $0.style }),
      Route(reading: { $0.storyboards }),
      Route(reading: { $0.storyboardGraph }),
      Route(reading: { $0.storyboardSuggest }),
      Route(acting: { $0.handlers.openSnapshots }),
      Route(acting: { $0.splitStoryboard }),
      Route(acting: { $0.accept }),
      Route(acting: { $0.fix }),
      Route(acting: { $0.rename }),
      Route(acting: { $0.recover }),
      Route(acting: { $0.sync }),
      Route(starting: { $0.diff }),
      Route(starting: { $0.diffImages }),
      Route(starting: { $0.history }),
      Route(starting: { $0.lastChanged }),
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
