import Basics
import SwiftScan

/// Snapshot tests of every story in NativeBook's seven variants. The index links their images by these shapes.
package struct TestCode {
  /// Sorted by component.
  let stories: [CallableStory]
  let module: String

  package init(stories: [CallableStory], module: String) {
    self.stories = stories
    self.module = module
  }

  /// For iOSSnapshotTestCase: a class for each component, which finds its stories at run time.
  package var snapshotTestCase: String {
    var names = UniqueNames()
    let components = stories.map(\.info.component).uniqued()
    let classes = components.map { component in
      """
      @available(iOS 17.0, *)
      final class \(names.name(component, key: component))StoryTests: StorySnapshotTestCase {
        @MainActor func test() { verifyStories(of: \(component.swiftLiteral)) }
      }
      """
    }
    let base = """
      /// To record, run the tests with the environment variable RECORD_SNAPSHOTS set to 1.
      /// For xcodebuild, call it TEST_RUNNER_RECORD_SNAPSHOTS.
      @available(iOS 17.0, *)
      class StorySnapshotTestCase: FBSnapshotTestCase {
        @MainActor func verifyStories(of component: String) {
          recordMode = ProcessInfo.processInfo.environment["RECORD_SNAPSHOTS"] == "1"
          let hostWindow = UIApplication.shared.connectedScenes.compactMap { ($0 as? UIWindowScene)?.keyWindow }.first
          usesDrawViewHierarchyInRect = hostWindow != nil
          let window = hostWindow ?? UIWindow()
          for story in StoryRegistry.all.filter({ $0.componentName == component }).flatMap(\\.stories) {
            for variant in storyVariants {
              let view = makeView(of: story, variant, in: window)
              FBSnapshotVerifyView(view, identifier: "\\(story.name)__\\(variant.name)")
              view.removeFromSuperview()
            }
          }
        }
      }
      """
    // CocoaPods gives the library's module another name than the Swift package does.
    let imports = """
      import UIKit
      import XCTest

      #if canImport(iOSSnapshotTestCase)
        import iOSSnapshotTestCase
      #else
        import FBSnapshotTestCase
      #endif
      """
    return ([imports, preamble, base] + classes).joined(separator: "\n\n")
  }

  /// For swift-snapshot-testing: a test for each story.
  package var snapshotTesting: String {
    var names = UniqueNames()
    let tests = stories.map { story in
      let name = names.name("test_\(story.info.component)_\(story.info.name)", key: story.info.id)
      let body = story.guarded("verify(\(story.expression))")
      return story.conditional("@MainActor func \(name)() {\n\(body.indented())\n}")
    }
    let helper = """
      @MainActor private func verify(_ story: StoryRegistry.Story, testName: String = #function, line: UInt = #line) {
        let window = UIWindow()
        for variant in storyVariants {
          let view = makeView(of: story, variant, in: window)
          let size = view.bounds.size
          view.removeFromSuperview()
          view.translatesAutoresizingMaskIntoConstraints = true
          assertSnapshot(of: view, as: .image(size: size), named: variant.name, testName: testName, line: line)
        }
      }
      """
    return """
      import SnapshotTesting
      import UIKit
      import XCTest

      \(preamble)

      @available(iOS 17.0, *)
      final class StorySnapshotTests: XCTestCase {
      \((tests + [helper]).joined(separator: "\n\n").indented())
      }
      """
  }

  private var preamble: String {
    """
    @testable import \(module.swiftIdentifier)

    private typealias StoryVariant = (name: String, size: UIContentSizeCategory)

    private let storyVariants: [StoryVariant] = [
      ("default", .large), ("xs", .extraSmall), ("m", .medium), ("xl", .extraLarge), ("xxxl", .extraExtraExtraLarge),
      ("dark", .large), ("rtl", .large),
    ]

    /// A new view each time, so that no variant inherits the last one's state.
    @available(iOS 17.0, *)
    @MainActor private func makeView(of story: StoryRegistry.Story, _ variant: StoryVariant, in window: UIWindow) -> UIView {
      let view = story.makeView()
      view.traitOverrides.preferredContentSizeCategory = variant.size
      view.traitOverrides.userInterfaceStyle = variant.name == "dark" ? .dark : .light
      if variant.name == "rtl" {
        view.traitOverrides.layoutDirection = .rightToLeft
        view.semanticContentAttribute = .forceRightToLeft
      }
      window.addSubview(view)
      NSLayoutConstraint.activate([
        view.centerXAnchor.constraint(equalTo: window.centerXAnchor),
        view.centerYAnchor.constraint(equalTo: window.centerYAnchor),
      ])
      window.layoutIfNeeded()
      return view
    }
    """
  }
}
