import Basics

/// The files that the index cares about.
@usableFromInline
package enum FileKind: Sendable {
  case swift, image, prefire, storyboard, xib
  /// A source that is never read, but whose name may be a test's: Objective-C, a template, or Swift that Git ignores.
  case otherSource
  /// A JSON file, which counts where it has an image's name.
  case sidecar
  /// The `.strings` or `.xcstrings` of a storyboard, perhaps.
  case translations
  /// A scheme, a test plan or a project generator's file, which may skip tests.
  case testPlan
  /// The `project.pbxproj` of an Xcode project.
  case project
  /// A list of pinned dependencies.
  case pins
  /// Any file in an asset catalog.
  case asset

  package init?(name: String, folder: WorkspacePath) {
    switch WorkspacePath(name).fileExtension {
    case "swift": self = .swift
    case "png", "jpg", "jpeg", "heic", "PNG", "JPG", "JPEG", "HEIC": self = .image
    case "m", "mm", "stencil", "swifttemplate", "gyb": self = .otherSource
    case "json": self = .sidecar
    case "storyboard": self = .storyboard
    case "xib": self = .xib
    case "strings" where folder.text.hasSuffix(".lproj"), "xcstrings": self = .translations
    case "yml" where name == ".prefire.yml": self = .prefire
    case "pbxproj": self = .project
    case "xcscheme", "xctestplan": self = .testPlan
    case "yml" where name == "project.yml": self = .testPlan
    case "resolved" where name == "Package.resolved", "lock" where name == "Podfile.lock": self = .pins
    default: return nil
    }
  }

  /// Whether listing stories needs the file's content. Other files are read when a feature asks for them.
  package var isReadAtOnce: Bool { self == .swift || self == .prefire || self == .sidecar }
}
