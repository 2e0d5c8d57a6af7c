package struct ResponseError: Error, Equatable {
  package enum Code {
    package static let parseError = -32700
    package static let invalidRequest = -32600
    package static let methodNotFound = -32601
    package static let invalidParams = -32602
    package static let internalError = -32603
    package static let serverNotInitialized = -32002
    package static let requestCancelled = -32800
    package static let requestFailed = -32803
  }

  package let code: Int
  package let message: String
  package let data: JSON

  package init(_ code: Int, _ message: String, data: JSON = .null) {
    (self.code, self.message, self.data) = (code, message, data)
  }

  package static func invalidParams(_ message: String) -> Self { Self(Code.invalidParams, message) }

  package static func failed(_ message: String, data: JSON = .null) -> Self {
    Self(Code.requestFailed, message, data: data)
  }
}

/// A JSON-RPC 2.0 message.
package enum Message: Equatable {
  case request(id: JSON, method: String, params: JSON)
  case notification(method: String, params: JSON)
  case response(id: JSON, Result<JSON, ResponseError>)
  /// Not a message. The error is the reply that it gets.
  case invalid(id: JSON, ResponseError)

  package init(parsing body: [UInt8]) {
    do {
      self.init(try JSON(parsing: body))
    } catch {
      self = .invalid(id: .null, ResponseError(ResponseError.Code.parseError, "The message is not JSON: \(error)."))
    }
  }

  private init(_ json: JSON) {
    let id = json.member("id")
    let isValidID = id?.string != nil || id?.int != nil
    let refuse = { (problem: String) in
      Message.invalid(id: isValidID ? json["id"] : .null, ResponseError(ResponseError.Code.invalidRequest, problem))
    }
    if json.members == nil {
      self = refuse("A message must be one JSON object; batches are not supported.")
    } else if json.member("method") == nil, let id, json.member("result") != nil || json.member("error") != nil {
      let error = json["error"]
      let failure = ResponseError(error["code"].int ?? 0, error["message"].text, data: error["data"])
      self = .response(id: id, error.isNull ? .success(json["result"]) : .failure(failure))
    } else if json["jsonrpc"] != "2.0" {
      self = refuse("A message needs \"jsonrpc\": \"2.0\".")
    } else if let method = json["method"].string {
      if let id {
        self =
          isValidID
          ? .request(id: id, method: method, params: json["params"]) : refuse("`id` must be a number or a string.")
      } else {
        self = .notification(method: method, params: json["params"])
      }
    } else {
      self = refuse("A request needs a `method` that is a string.")
    }
  }

  package var body: [UInt8] {
    var json: JSON = ["jsonrpc": "2.0"]
    switch self {
    case .request(let id, let method, let params):
      (json["id"], json["method"]) = (id, method.json)
      if !params.isNull { json["params"] = params }
    case .notification(let method, let params):
      json["method"] = method.json
      if !params.isNull { json["params"] = params }
    case .response(let id, .success(let result)): (json["id"], json["result"]) = (id, result)
    case .response(let id, .failure(let error)), .invalid(let id, let error):
      (json["id"], json["error"]) = (id, ["code": error.code.json, "message": error.message.json])
      if !error.data.isNull { json["error"]["data"] = error.data }
    }
    return json.encoded()
  }
}

// Reading a request's params. Each failure names the field and what it must be.
extension JSON {
  package func requiredString(_ key: String) throws -> String {
    guard let value = try optionalString(key) else {
      throw ResponseError.invalidParams("`\(key)` is missing: pass a string.")
    }
    return value
  }

  package func optionalString(_ key: String) throws -> String? {
    guard self[key].isNull || self[key].string != nil else {
      throw ResponseError.invalidParams("`\(key)` must be a string.")
    }
    return self[key].string
  }

  package func requiredArray(_ key: String) throws -> [JSON] {
    guard let value = self[key].array else { throw ResponseError.invalidParams("`\(key)` must be an array.") }
    return value
  }
}
