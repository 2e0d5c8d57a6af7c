import Basics

/// Finds the images that are named after a test of today, but where or as its library no longer looks for them.
struct LeftoverImages {
  private let folder: TestFolder
  private let lookups: Lookups
  private let isMisplaced: Bool

  init(in folder: TestFolder, _ lookups: Lookups) {
    self.folder = folder
    self.lookups = lookups
    isMisplaced = lookups.testFolders.isMisplaced(folder)
  }

  func reasonThatNoTestReads(_ recording: Recording) -> String? {
    guard let test = recording.tests.first else { return nil }
    if isMisplaced,
      recording.tests.allSatisfy({ $0.path == folder.files[0].path && lookups.tests.writesBesideItsFile($0) })
    {
      let own = test.path.parentFolder.appendingPath("__Snapshots__").appendingPath(test.path.stem)
      return "its test looks in \(own), beside its file"
    }
    guard test.function.role == .quickExample, let helperFile = lookups.tests.fileOfNimbleHelper(of: test) else {
      return nil
    }
    let other = folder.path.parentFolder.appendingPath(helperFile.stem)
    let hasTwin = lookups.folder(at: other)?.paths(named: recording.image.path.fileName.diskKey).isEmpty == false
    return other != folder.path && hasTwin ? "its example looks in \(other), the folder of its helper" : nil
  }

  /// iOSSnapshotTestCase once kept dots in a name, and left out a scale that it now adds.
  func outdatedTwins(among images: [Image]) -> [Claim.ImageNote] {
    let scaled = images.filter { $0.stem != $0.name }
    let scaledStems = Set(scaled.map(\.stem))
    let scaledNames = Set(scaled.map(\.name))
    let asksForScale = !folder.files.isEmpty && folder.files.allSatisfy(\.facts.asksForScale)
    return images.compactMap { image in
      guard image.stem != image.name else {
        guard asksForScale, scaledNames.contains(image.name) else { return nil }
        return Claim.ImageNote(
          image: image, reason: "Its test asks for `.screenScale`, and has this image with a scale. Delete it.")
      }
      guard image.name.includes(".") else { return nil }
      let twin = Sanitizer.snapshotTestCase(image.name) + image.stem.dropFirst(image.name.count)
      guard scaledStems.contains(twin) else { return nil }
      return Claim.ImageNote(
        image: image, reason: "The library no longer writes dots in a name, and has written `\(twin)`. Delete it.")
    }
  }
}
