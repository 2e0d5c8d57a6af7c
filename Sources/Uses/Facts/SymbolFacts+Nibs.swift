import Basics

extension SymbolFacts {
  /// The attributes whose values name an asset, a string or another storyboard.
  private static let namingAttributes: Set = [
    "name", "image", "highlightedImage", "selectedImage", "backgroundImage", "storyboardName", "nibName", "value",
  ]

  /// A xib or a storyboard is one symbol. Its signature has the classes that load it, and its code makes all classes in
  /// it. Only attributes matter, so a file that is not well-formed is read too.
  convenience init(nib bytes: [UInt8], at path: WorkspacePath) {
    var symbol = Symbol(path.fileName, .nib, in: nil)
    var body = SymbolBody(fingerprint: Name(bytes: bytes.lazy.filter { !$0.isSpaceOrControl }))
    var loaders = [path.stem, path.stem + "Controller"]
    var classes: [String] = []
    var inspectables: [String] = []
    for tag in bytes.split(separator: UInt8(ascii: "<")) {
      let pieces = tag.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
      let element = String(utf8: tag.prefix { $0.isLetter })
      for position in stride(from: 1, to: pieces.count, by: 2) {
        let attribute = String(utf8: pieces[position - 1].dropLast().reversed().prefix { $0.isLetter }.reversed())
        if Self.namingAttributes.contains(attribute) { body.literals += Name.forms(ofLiteral: pieces[position]) }
        if attribute == "keyPath" { inspectables += String(utf8: pieces[position]).pieces(".") }
        guard attribute == "customClass" else { continue }
        classes.append(String(utf8: pieces[position]))
        if element == "placeholder" || element.hasSuffix("Controller") {
          loaders.append(String(utf8: pieces[position]))
        }
      }
    }
    body.references = classes.uniqued().map { Reference(name: Name($0), typeUse: .metatype, isCapitalized: true) }
    body.references += inspectables.uniqued().map { Reference(name: Name($0), receiver: .unknown) }
    symbol.signature = loaders.uniqued().map {
      SignatureName(name: Name($0), isQualified: false, isResult: false, isPlainSDKType: false)
    }
    self.init(Interface(symbols: [symbol]), bodies: [body])
  }
}

extension Name {
  /// A literal itself, and if it could be a path, its file's name with and without the extension.
  static func forms(ofLiteral bytes: ArraySlice<UInt8>) -> [Name] {
    guard !bytes.contains(UInt8(ascii: " ")) || bytes.contains(UInt8(ascii: "/")) else { return [Name(bytes: bytes)] }
    let fileName = bytes[(bytes.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? bytes.startIndex)...]
    let stem = fileName[..<(fileName.lastIndex(of: UInt8(ascii: ".")) ?? fileName.endIndex)]
    return [bytes, fileName, stem, language(ofLocale: bytes)].map { Name(bytes: $0) }.uniqued()
  }

  /// The `de` of `de_CH`. Any other literal is returned as it is.
  private static func language(ofLocale bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    let code = bytes.prefix { $0.isLowercase }
    let region = bytes.dropFirst(code.count + 1)
    return code.count == "de".utf8.count && region.first?.isUppercase == true ? code : bytes
  }
}
