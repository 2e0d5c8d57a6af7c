/// A value that several threads share, and reach one at a time.
package final class Guarded<Value>: @unchecked Sendable {
  private let lock = Lock()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func use<Result>(_ body: (inout Value) -> Result) -> Result { lock.holding { body(&value) } }
}
