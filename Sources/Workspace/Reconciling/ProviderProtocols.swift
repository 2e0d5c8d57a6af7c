import Basics
import SourceModel
import StoryIndex
import SwiftScan

/// Keeps the extractor up to date with a workspace's own provider protocols. One file's protocol can make providers of the
/// types in others, which must then be read again.
struct ProviderProtocols {
  /// A search for more names than this is slower than lexing every file.
  private static let mostNamesSearched = 16

  private(set) var extractor: Extractor
  private var settings = Settings()
  /// What the protocols of each file inherit, where that makes them provider protocols.
  private var refinements: [WorkspacePath: [String: [String]]] = [:]
  private var isExtractorInDoubt = false
  private var isFirstRound = true

  init(unit: ColumnUnit) { extractor = Extractor(settings, unit: unit) }

  /// Returns whether the extractor may now find other facts in the same text.
  mutating func take(_ settings: Settings) -> Bool {
    self.settings = settings
    let old = extractor
    renewExtractor()
    return extractor != old
  }

  mutating func take(_ source: SourceFacts?, at path: WorkspacePath) {
    let new = source?.linkable.refinements ?? [:]
    guard new != refinements[path] ?? [:] else { return }
    refinements[path] = new.isEmpty ? nil : new
    isExtractorInDoubt = true
  }

  /// The files to read again, after which this must be asked once more. Nil when nothing is left to do.
  mutating func nextRound(in files: FileTable, types: () -> TypeTable) -> [WorkspacePath]? {
    defer { isFirstRound = false }
    guard isExtractorInDoubt else { return nil }
    let old = extractor.providerProtocols
    renewExtractor()
    let added = extractor.providerProtocols.subtracting(old)
    let lost = old.subtracting(extractor.providerProtocols)
    guard !added.isEmpty || !lost.isEmpty else { return nil }
    // One round mostly settles a first scan, and a search is cheaper for a single command than the table of types.
    if isFirstRound, added.count <= Self.mostNamesSearched { return Self.files(mentioning: added, in: files) }
    let table = types()
    let names = presumeRefiners(of: added, by: table).union(lost)
    return names.flatMap(table.heirs(of:)).map(\.path).uniqued()
  }

  /// Takes a whole chain of protocols at once, where a round for each link would cost its square. The next round
  /// corrects what was wrongly presumed.
  private mutating func presumeRefiners(of names: Set<String>, by types: TypeTable) -> Set<String> {
    let presumed = reachable(from: names) { types.heirs(of: $0).filter { !$0.isConcrete }.map(\.name.lastName) }
    guard presumed != names else { return names }
    extractor = extractor.adding(providerProtocols: presumed)
    isExtractorInDoubt = true
    return presumed
  }

  private mutating func renewExtractor() {
    extractor = Extractor(settings, unit: extractor.unit, refinements: refinements.values)
    isExtractorInDoubt = false
  }

  private static func files(mentioning names: Set<String>, in files: FileTable) -> [WorkspacePath] {
    let markers = MarkerSet([(topics: 1, texts: Array(names))])
    let found = files.read(files.paths(of: .swift)) { _, file in markers.topics(in: file.bytes) == 0 ? nil : true }
    return Array(found.keys)
  }
}
