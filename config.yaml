# Every setting of stories-lsp, applied to the example in Examples/. Each key is optional, and most projects need
# no settings file at all. Paths are relative to the workspace's root. docs/settings.md has the details.

sources:
  # Swift files and storyboards to read, as in .gitignore. Default: ["**"].
  include: ["Examples/**"]
  # Left out on top of .gitignore, hidden folders, Pods, Carthage, DerivedData and node_modules. Default: none.
  exclude: ["docs/**"]

stories:
  # A function whose name starts with one of these is a story.
  functionPrefixes: [story_]
  # A type that conforms to one of these, however indirectly, provides previews.
  providerProtocols: [PreviewProvider]

# NativeBook's own keys. They are needed only where neither a test nor the folder's name leads to the component.
components:
  - name: Tag
    storiesFilePath: Examples/Shop/Components/TagStories.swift
    snapshotsFolderPath: Examples/ShopTests/ReferenceImages_64/ShopTests.TagTests

# A team's own naming schemes, with {component}, {story}, {variant}, {file} and {index}.
snapshots:
  - pattern: "Examples/Shots/{component}/{story}--{variant}.png"
    # The variants that every story must have, in display order. Default: whichever exist.
    variants: [light, dark]

# The severity of a finding, by its code: error, warning, info or off. Defaults: docs/checks.md.
checks:
  snapshot-orphan: error

styles:
  # Whether `*` in a StylableSwiftUI identifier means any group: true, false, or auto to follow the pinned version.
  wildcards: auto

# How changes on disk are noticed: auto (inotify on Linux, else polling), poll or off.
watch: auto
