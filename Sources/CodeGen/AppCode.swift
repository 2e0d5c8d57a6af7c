import Basics
import SwiftScan

/// The generated files that belong in the app's own target.
package enum AppCode {
  package static func registry(_ stories: [CallableStory]) -> String {
    let additions = stories.map { story in
      let addition = "add(\(story.info.component.swiftLiteral), \(story.expression))"
      return story.conditional(story.guarded(addition)).indented() + "\n"
    }
    return """
      import SwiftUI
      import UIKit

      /// Every story. The types are nested so that they cannot clash with NativeBook's or the app's own.
      @MainActor
      enum StoryRegistry {
        @MainActor
        struct Story {
          let name: String
          let body: @MainActor () throws -> UIView

          func makeView() -> UIView {
            let view: UIView
            do {
              view = try body()
            } catch {
              let label = UILabel()
              label.text = "\\(error)"
              view = label
            }
            view.translatesAutoresizingMaskIntoConstraints = false
            return view
          }
        }

        struct ComponentStories {
          let componentName: String
          var stories: [Story]
        }

        static var all: [ComponentStories] {
          var components: [ComponentStories] = []
          listStories { component, story in
            if components.last?.componentName != component {
              components.append(ComponentStories(componentName: component, stories: []))
            }
            components[components.count - 1].stories.append(story)
          }
          return components
        }

        static func view(_ view: UIView) -> UIView { view }
        static func view(_ controller: UIViewController) -> UIView { ControllerView(controller) }
        static func view(_ content: some SwiftUI.View) -> UIView { ControllerView(UIHostingController(rootView: content)) }

        /// Keeps a controller alive for as long as its view is shown.
        private final class ControllerView: UIView {
          private let controller: UIViewController

          init(_ controller: UIViewController) {
            self.controller = controller
            super.init(frame: .zero)
            let content: UIView = controller.view
            content.translatesAutoresizingMaskIntoConstraints = false
            addSubview(content)
            NSLayoutConstraint.activate([
              content.leadingAnchor.constraint(equalTo: leadingAnchor),
              content.trailingAnchor.constraint(equalTo: trailingAnchor),
              content.topAnchor.constraint(equalTo: topAnchor),
              content.bottomAnchor.constraint(equalTo: bottomAnchor),
            ])
            // Most controllers have no size of their own, and get a phone's.
            guard content.systemLayoutSizeFitting(UIView.layoutFittingCompressedSize).height == 0 else { return }
            NSLayoutConstraint.activate([
              widthAnchor.constraint(equalToConstant: 375), heightAnchor.constraint(equalToConstant: 667),
            ])
          }

          required init?(coder: NSCoder) { nil }
        }
      }

      @MainActor
      private func listStories(_ add: (String, StoryRegistry.Story) -> Void) {
      \(additions.joined())}
      """
  }

  package static let catalog = """
    import UIKit

    /// A section for each component. Show it inside a navigation controller.
    final class StoryCatalogViewController: UITableViewController {
      private let components = StoryRegistry.all

      override func viewDidLoad() {
        super.viewDidLoad()
        title = "Stories"
        tableView.register(UITableViewCell.self, forCellReuseIdentifier: "Story")
      }

      override func numberOfSections(in tableView: UITableView) -> Int { components.count }

      override func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? {
        components[section].componentName
      }

      override func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int {
        components[section].stories.count
      }

      override func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
        let cell = tableView.dequeueReusableCell(withIdentifier: "Story", for: indexPath)
        cell.textLabel?.text = components[indexPath.section].stories[indexPath.row].name
        cell.accessoryType = .disclosureIndicator
        return cell
      }

      override func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {
        show(StoryDetailViewController(story: components[indexPath.section].stories[indexPath.row]), sender: self)
      }
    }

    /// One story, centred at its own size.
    final class StoryDetailViewController: UIViewController {
      private let story: StoryRegistry.Story

      init(story: StoryRegistry.Story) {
        self.story = story
        super.init(nibName: nil, bundle: nil)
        title = story.name
      }

      required init?(coder: NSCoder) { nil }

      override func viewDidLoad() {
        super.viewDidLoad()
        view.backgroundColor = .systemGroupedBackground
        let content = story.makeView()
        view.addSubview(content)
        NSLayoutConstraint.activate([
          content.centerXAnchor.constraint(equalTo: view.centerXAnchor),
          content.centerYAnchor.constraint(equalTo: view.centerYAnchor),
          content.widthAnchor.constraint(lessThanOrEqualTo: view.widthAnchor),
        ])
      }
    }
    """

  package static func previews(_ stories: [CallableStory]) -> String {
    let previews = stories.map { story in
      story.conditional(
        """
        @available(iOS \(previewVersion(for: story)), *)
        #Preview(\(story.info.title.swiftLiteral), traits: .sizeThatFitsLayout) {
          (\(story.expression)).makeView()
        }
        """)
    }
    return (["import SwiftUI\nimport UIKit"] + previews).joined(separator: "\n\n")
  }

  /// The newest iOS that the story or its preview needs, since a declaration may name a platform only once.
  private static func previewVersion(for story: CallableStory) -> String {
    let firstWithUIKitPreviews = "17.0"
    let requirements = story.versions.flatMap { $0.pieces(",") }
    let versions = requirements.compactMap { $0.trimmed.withoutPrefix("iOS ") } + [firstWithUIKitPreviews]
    return versions.max(by: isOlder) ?? firstWithUIKitPreviews
  }

  private static func isOlder(_ version: String, than other: String) -> Bool {
    let numbers = version.pieces(".").compactMap(\.asNumber)
    let otherNumbers = other.pieces(".").compactMap(\.asNumber)
    return numbers.lexicographicallyPrecedes(otherNumbers)
  }
}
