open class XCTestCase { public init() {} }
