import Basics

/// Where the names of a test, and of the stories that it renders, stand in the paths of its images.
struct TestSpeller {
  let lookups: Lookups

  func spellings(of test: Test, likeliestFor image: Image?) -> [Spelling] {
    let isSpeltOut = image.map(test.function.spellsOutName) == true
    let names = isSpeltOut ? [] : names(of: test, likeliestFor: image)
    return names + containers(test.function.owner, in: test.path, likeliestFor: image) + [directory(of: test)]
  }

  /// Those of a type of tests and its file.
  func containers(_ type: String?, in file: WorkspacePath, likeliestFor image: Image?) -> [Spelling] {
    let typeName = type ?? file.stem
    let folders = [
      Spelling(.folder, file.stem, at: .folderName, rule: "test file"),
      Spelling(.folder, typeName, at: .folderName, rule: "test type"),
    ]
    let isOfType = image.flatMap { lookups.testFolders[$0.path.parentFolder] }?.typeName != nil
    return [Spelling(.container, typeName, at: .firstWord, rule: "test type")]
      + (isOfType ? folders.reversed() : folders)
  }

  /// A view with no name goes by its number, which helpers count from 0 and the library from 1.
  func spellings(of story: Story) -> [Spelling] {
    var spellings = [0, 1].compactMap { base -> Spelling? in
      guard story.candidate.name == .none else {
        return Spelling(.name, Sanitizer.snapshotTesting(story.name), at: .identifier, rule: "view from \(base)")
      }
      return story.candidate.view?.position.map {
        Spelling(.name, String($0 + base), at: .number, rule: "view from \(base)")
      }
    }
    if story.candidate.name != .none, story.function == nil {
      spellings.append(
        Spelling(.name, Sanitizer.snapshotTestCase(story.name), at: .firstWord, rule: "view in selector"))
    }
    if let key = story.provider?.shortName.firstLowercased {
      spellings.append(Spelling(.container, key + ".", at: .anywhere, rule: "provider"))
    }
    return spellings
  }

  private func names(of test: Test, likeliestFor image: Image?) -> [Spelling] {
    let function = test.function
    // A test may put its name into `named:` too. A short name could also be a variant's, or a literal's.
    let isLiteral = lookups.tests.file(at: test.path)?.words.contains(function.name) == true
    let repeatsName = (function.role == .xcTest || function.namesAfterItself) && !isLiteral
    let forms = function.forms(likeliestFor: image)
    func spelt(_ forms: [TestNameForm], at place: Spelling.Place, prefix: String = "") -> [Spelling] {
      forms.map { Spelling(.name, function.name(in: $0), at: place, rule: prefix + $0.rawValue) }
    }

    // Some teams give each test a folder.
    return spelt(forms, at: repeatsName ? .everyWord : .firstWord)
      + spelt([.withoutTest, .smallWithoutTest], at: .firstWord) + spelt(forms, at: .wordOfFolder, prefix: "folder of ")
  }

  private func directory(of test: Test) -> Spelling {
    var directory = Spelling(.directory, test.path.parentFolder.text, at: .aboveRoot, rule: "beside the test")
    directory.isCertain = lookups.tests.writesBesideItsFile(test)
    return directory
  }
}
