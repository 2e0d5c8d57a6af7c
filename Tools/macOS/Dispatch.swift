// Apple's Dispatch, as far as the package uses it. It is compiled and never run.
// A declaration here must accept no call that Apple's SDK rejects, or the check proves nothing.

@_exported import Darwin

public class DispatchSemaphore: @unchecked Sendable {
  public init(value: Int) {}
  public func wait() {}
  @discardableResult public func signal() -> Int { 0 }
}

public class DispatchGroup: @unchecked Sendable {
  public init() {}
  public func enter() {}
  public func leave() {}
  public func wait() {}
}
