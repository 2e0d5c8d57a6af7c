/// Valid Swift that could mislead a scanner. `OracleTests` has SwiftParser say what each snippet holds.
let awkwardSnippets = [
  // Text that only looks like code.
  ##"""
  /* /* #Preview { A() } */ struct Commented {} */
  // func story_Commented() {}
  let plain = "#Preview { A() } \" func story_Quoted() {}"
  let raw = #"\(struct Raw { " }"#
  let nested = "\(["}": "\("{")"].map { $0 })"
  let lines = """
    #Preview { \"""
    \(value /* ) */)
    """
  let regex = /[{]struct Bare/
  let extended = #/ } func hidden() { /#
  let half = width / 2; func divided() { _ = height / 2 }
  let quotient = numbers.reduce(1, /); struct AfterSlash {}
  #Preview("Real") { A() }
  """##,
  // Keywords that declare nothing.
  """
  import struct Shop.Tag
  import func Shop.price
  struct Words {
    var actor = 1
    let `class` = Kind.struct
    func `func`(class name: Int, actor value: Int, struct kind: Int) {}
    func use() {
      _ = actor
      call(class: 1, func: 2, init: 3)
      _ = Tag.init(a: 1)
    }
  }
  class Base {
    class func make() {}
    class var shared: Base { Base() }
    class override func other() {}
    required init?(coder: Coder) {}
    init<T>(value: T) throws where T: Equatable {}
    subscript(index: Int) -> Int { let local = 1; return local }
    deinit { let local = 1 }
  }
  protocol Delegate: class { var name: String { get set }; init() }
  """,
  // Bindings at the top of a file that are no properties.
  """
  if let first = a, var second = b { let local = 1 }
  guard let third = c, case let fourth = d else { fatalError() }
  while let next = iterator.next() {}
  for var item in items {}
  for case let found? in items {}
  if case .some(let inner) = e {}
  do {} catch let error {}
  let one = 1, two = 2
  let (left, right) = pair
  var after = 3
  """,
  // Headers that run on.
  """
  @available(iOS 17, *) @MainActor
  public final class Box<Value: Collection<Array<Int>>>: Crate<Value>, @unchecked Sendable,
    @preconcurrency Shop.Boxed & Lidded
  where Value: Equatable
  {
    static func == (left: Box, right: Box) -> Bool { true }
    static func < <Other>(left: Box, right: Other) -> Bool { true }
    func run<each T>(_ body: @escaping () -> Void = {}) async throws(Failure)
      -> some View
    {
      func local() {}
      struct Local { let field = 1 }
    }
    private(set) lazy var made = { () -> Int in let local = 1; return local }()
    var observed = 0 { didSet { let local = 1 } }
    typealias Pair = (Int, Int)
  }
  struct Unique: ~Copyable {}
  indirect enum Tree: Int, Codable { case leaf; case node(Tree); var depth: Int { 0 } }
  distributed actor Worker: Service {}
  extension Array<Int>: Summable {}
  extension [Int] { func sum() {}; var total: Int { 0 } }
  """,
  // Stories in each branch, and in odd places.
  """
  #if os(iOS)
  #Preview { A() }
  #elseif os(macOS)
  @available(macOS 14, *) #Preview("Mac", traits: .landscapeLeft) { B() }
  #else
  #Preview(body: { C() })
  #endif
  enum Outer {
    #Preview { D() }
    static func `story_ticked`() -> some View { E() }
    static func story_Größe<T>(_ value: T) -> some View where T: View {
      F()
        #if DEBUG
        .border(.red)
        #endif
    }
  }
  protocol Lister { static func story_Required() -> UIView }
  func history_Of() {}
  #PreviewLike { G() }
  """,
  // Providers.
  """
  struct Plain: PreviewProvider { static var previews: some View { A() } }
  class Qualified: Base, SwiftUI.PreviewProvider { static var previews: some View { A(); B() } }
  enum Composed: Marker & PreviewProvider { static var previews: some View { A() } }
  struct `Ticked`: @MainActor PreviewProvider { static var previews: some View { A() } }
  extension Outer.Extended: PreviewProvider { static var previews: some View { A() } }
  struct Constrained<T> where T: PreviewProvider { static var previews: some View { A() } }
  struct Generic<T: PreviewProvider> { static var previews: some View { A() } }
  """,
  // Other line ends, and a preamble.
  "\u{FEFF}struct Windows {\r\n  var a = 1\r\n}\r\n#Preview {\r\n  A()\r\n}\r\n",
  "#!/usr/bin/env swift {\n// comment\rstruct Classic {\r  var a = 1\r}\r#Preview { A() }",
]
