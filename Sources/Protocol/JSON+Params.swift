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
