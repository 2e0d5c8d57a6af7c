/// What a report says of a kind of finding, apart from any one place.
struct RuleText {
  let title: String
  let meaning: String
  let remedy: String

  /// By the finding's code. A test checks that every code has a row.
  static let all: [String: RuleText] = [
    "config-invalid": RuleText(
      title: "Invalid settings",
      meaning: "The settings file has a mistake that keeps it from being used.",
      remedy: "Correct the file at the place that the message names."),
    "config-unknown-key": RuleText(
      title: "Unknown key in the settings",
      meaning: "A key in the settings file is misspelt or misplaced, and has no effect.",
      remedy: "Correct the key, move it to its section, or remove it."),
    "config-path-missing": RuleText(
      title: "Missing file in the settings",
      meaning: "A component's `storiesFilePath` names a file that does not exist.",
      remedy: "Correct the path, or remove the component."),
    "file-skipped": RuleText(
      title: "File not read",
      meaning: "A file or folder could not be read, so what it holds was not checked.",
      remedy: "Fix the cause that the message names, or add the path to `sources.exclude`."),
    "change-interrupted": RuleText(
      title: "Interrupted change",
      meaning: "A command was stopped while it changed files, so some may be changed and others not.",
      remedy: "Run `stories-lsp recover --write` to put the files back."),
    "story-duplicate": RuleText(
      title: "Duplicate story",
      meaning: "Two stories of one component have the same name, and one build can hold both.",
      remedy: "Rename or remove one of them."),
    "story-skipped": RuleText(
      title: "Story is passed over",
      meaning: "NativeBook or Prefire silently passes over the story, so it is never shown or tested.",
      remedy: "Change the declaration as the message says."),
    "snapshot-missing": RuleText(
      title: "Missing snapshot",
      meaning: "The project's convention expects an image of a story or a test, and there is none.",
      remedy: "Record the snapshot and commit it."),
    "snapshot-orphan": RuleText(
      title: "Snapshot without an owner",
      meaning: "The preview, test function, test class or test file that recorded the image is gone.",
      remedy: "Delete the image, or rename it if its story was renamed."),
    "snapshot-disabled": RuleText(
      title: "Snapshot of a disabled test",
      meaning: "The image's test is switched off by a prefix or a comment.",
      remedy: "Switch the test on again, or delete both."),
    "snapshot-stale": RuleText(
      title: "Stale snapshot",
      meaning: "The tests no longer write the image: it has an older scale or an older form of name.",
      remedy: "Delete the image, and record the story again if it has no other."),
    "snapshot-collision": RuleText(
      title: "Two stories write one snapshot",
      meaning: "Two stories write the same image file, so one overwrites the other.",
      remedy: "Rename one of the stories."),
    "snapshot-corrupt": RuleText(
      title: "Corrupt snapshot",
      meaning: "The image is empty, cut off, holds a merge conflict, or is no image.",
      remedy: "Restore the image, or record it again."),
    "storyboard-invalid": RuleText(
      title: "Invalid storyboard",
      meaning: "The file is malformed or holds a merge conflict.",
      remedy: "Resolve the conflict, or restore the file."),
    "storyboard-missing": RuleText(
      title: "Missing storyboard",
      meaning: "Code or a storyboard reference names a storyboard that does not exist.",
      remedy: "Correct the name, or add the storyboard."),
    "scene-missing": RuleText(
      title: "Missing scene",
      meaning: "No scene has the identifier, or there is no initial controller where one is asked for.",
      remedy: "Correct the identifier, or set the scene's storyboard ID or the initial controller."),
    "segue-missing": RuleText(
      title: "Missing segue",
      meaning: "No scene of the class or its subclasses has a segue with this identifier.",
      remedy: "Correct the identifier, or add the segue."),
    "class-missing": RuleText(
      title: "Missing class",
      meaning: "A storyboard or a xib names a class of this project that no source declares.",
      remedy: "Correct the custom class in Interface Builder, or restore the class."),
    "outlet-missing": RuleText(
      title: "Outlet without a property",
      meaning: "An outlet is connected to a property that its class does not have.",
      remedy: "Add the property, or remove the connection."),
    "action-missing": RuleText(
      title: "Action without a method",
      meaning: "An action, an unwind or a segue action names a method that its class does not have.",
      remedy: "Add the method, or remove the connection."),
    "translation-stale": RuleText(
      title: "Stale translation",
      meaning: "A translation's key names an object that is no longer in the storyboard.",
      remedy: "Remove the entry, or give it the id of the object that took its place."),
    "style-undefined": RuleText(
      title: "Undefined style",
      meaning: "No style can match the use, whatever groups surround it.",
      remedy: "Correct the identifier, or define the style."),
    "style-duplicate": RuleText(
      title: "Duplicate style",
      meaning: "A stylist defines the identifier twice, so one definition has no effect.",
      remedy: "Merge the definitions, or remove one."),
    "style-wildcard": RuleText(
      title: "Unsupported wildcard",
      meaning: "A definition uses `*`, which the pinned version of StylableSwiftUI takes literally.",
      remedy: "Write the identifier without the wildcard."),
    "image-missing": RuleText(
      title: "Missing image asset",
      meaning: "No asset can match a `StylableImage`, whatever groups surround it.",
      remedy: "Correct the identifier, or add the asset."),
  ]
}
