/// A JSON-RPC 2.0 message.
package enum Message: Equatable {
  case request(id: JSON, method: String, params: JSON)
  case notification(method: String, params: JSON)
  case response(id: JSON, Result<JSON, ResponseError>)
  /// Not a message. The error is the reply that it gets.
  case invalid(id: JSON, ResponseError)

  package init(parsing body: [UInt8]) {
    do {
      self = Self.read(try JSON(parsing: body))
    } catch {
      self = .invalid(id: .null, ResponseError(ResponseError.Code.parseError, "The message is not JSON: \(error)."))
    }
  }

  package var body: [UInt8] {
    var json: JSON = ["jsonrpc": "2.0"]
    switch self {
    case .request(let id, let method, let params):
      json["id"] = id
      json["method"] = method.json
      if !params.isNull { json["params"] = params }
    case .notification(let method, let params):
      json["method"] = method.json
      if !params.isNull { json["params"] = params }
    case .response(let id, .success(let result)):
      json["id"] = id
      json["result"] = result
    case .response(let id, .failure(let error)), .invalid(let id, let error):
      json["id"] = id
      json["error"] = ["code": error.code.json, "message": error.message.json]
      if !error.data.isNull { json["error"]["data"] = error.data }
    }
    return json.encoded()
  }

  private static func read(_ json: JSON) -> Message {
    guard json.members != nil else {
      return refusal(of: json, "A message must be one JSON object; batches are not supported.")
    }
    // A response is never answered, so it is not checked further.
    if let response = readResponse(json) { return response }
    guard json["jsonrpc"] == "2.0" else { return refusal(of: json, "A message needs \"jsonrpc\": \"2.0\".") }
    guard let method = json["method"].string else {
      return refusal(of: json, "A request needs a `method` that is a string.")
    }
    guard let id = json.member("id") else { return .notification(method: method, params: json["params"]) }
    guard isValidID(id) else { return refusal(of: json, "`id` must be a number or a string.") }
    return .request(id: id, method: method, params: json["params"])
  }

  private static func readResponse(_ json: JSON) -> Message? {
    guard json.member("method") == nil, let id = json.member("id") else { return nil }
    guard json.member("result") != nil || json.member("error") != nil else { return nil }
    let error = json["error"]
    if error.isNull { return .response(id: id, .success(json["result"])) }
    let failure = ResponseError(error["code"].int ?? 0, error["message"].text, data: error["data"])
    return .response(id: id, .failure(failure))
  }

  private static func refusal(of json: JSON, _ problem: String) -> Message {
    let id = isValidID(json["id"]) ? json["id"] : JSON.null
    return .invalid(id: id, ResponseError(ResponseError.Code.invalidRequest, problem))
  }

  private static func isValidID(_ id: JSON) -> Bool { id.string != nil || id.int != nil }
}
