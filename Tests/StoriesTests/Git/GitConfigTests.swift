import Basics
import Testing

@testable import StoryWorkspace

@Suite struct GitConfigTests {
  private let other = "\n//- .home/other\n[core]\nexcludesFile = ~/b"

  @Test func valuesHaveQuotesEscapesAndComments() {
    let text = "# a\n[Core] Bare\r\n a = x \" y;\" \\\n z\\\" ; b\n[s \"T\\\"]\"]\nk=\n?\n[broken\nq=1"
    let variables = GitConfigParser.variables(in: Array(text.utf8))
    #expect(
      variables.map { "\($0.section)|\($0.subsection)|\($0.name)|\($0.value ?? "-")" } == [
        "core||bare|-", "core||a|x  y;  z\"", "s|T\"]|k|", "||q|1",
      ])
  }

  @Test(arguments: [
    ("", "default"),
    ("//- .home/.config/git/config\n[core]\nexcludesFile = ~/a", "a"),
    ("//- .home/.config/git/config\n[core]\nexcludesFile = ~/a\n//- .home/.gitconfig\n[core]excludesfile=~/b", "b"),
    ("//- .home/.gitconfig\n[core]\nexcludesFile = ~/a\n//- local\n[core]\nexcludesFile = .home/b", "b"),
    ("//- .home/.gitconfig\n[core]\nexcludesFile = ~/a\n[include]\npath = other", "b"),
    ("//- .home/.gitconfig\n[include]\npath = other\n[core]\nexcludesFile = ~/a", "a"),
    ("//- .home/.gitconfig\n[includeIf \"gitdir:stories-*/\"]\npath = other", "b"),
    ("//- .home/.gitconfig\n[includeIf \"gitdir:STORIES-*/\"]\npath = other", "default"),
    ("//- .home/.gitconfig\n[includeIf \"gitdir/i:STORIES-*/\"]\npath = other", "b"),
    ("//- .home/.gitconfig\n[includeIf \"onbranch:fix/\"]\npath = ~/other", "b"),
    ("//- .home/.gitconfig\n[includeIf \"onbranch:main\"]\npath = ~/other", "default"),
    (
      """
      //- .home/.gitconfig
      [includeIf "hasconfig:remote.*.url:https://example.com/**"]
      path = other
      //- local
      [remote "origin"]
      url = https://example.com/a/b
      """, "b"
    ),
    ("//- local\n[extensions]\nworktreeConfig\n//- .git/config.worktree\n[core]\nexcludesFile = ~/a", "a"),
  ])
  func theExcludesFileIsTheOneThatGitChooses(files: String, expected: String) throws {
    let rules = "\n//- .home/.config/git/ignore\ndefault\n//- .home/a\na\n//- .home/b\nb"
    let workspace = try Fixture("//- local\n" + files + other + rules)
    try workspace.shell("git init -q; git symbolic-ref HEAD refs/heads/fix/one; cat local >> .git/config")
    #expect(try workspace.shell("git check-ignore a b default").trimmed == expected)
    #expect(try ignoredNames(in: workspace) == [expected])
  }

  @Test func filesThatIncludeThemselvesComeToAnEnd() throws {
    let includes = String(repeating: "path = config\n", count: 20)
    let workspace = try Fixture("//- .git/config\n[include]\n\(includes)[core]\nexcludesFile = rules\n//- rules\na")
    #expect(try ignoredNames(in: workspace) == ["a"])
  }

  private func ignoredNames(in workspace: Fixture) throws -> [String] {
    let environment = ["HOME": workspace.absolute(".home"), "GIT_CONFIG_NOSYSTEM": "1"]
    let checkout = Checkout.around(root: workspace.location("")) { environment[$0] }
    let rules = try #require(checkout?.outerRules)
    return ["a", "b", "default"].filter { rules.matches(WorkspacePath($0), name: $0, isFolder: false) }
  }
}
