"""The hooks of `.pre-commit-hooks.yaml`, which the real pre-commit installs from a local repository."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import REPOSITORY, TAG_SNAPSHOTS, TAG_STORIES

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]
OLD_ORPHAN = "test_Gone__dark@3x.png"


@dataclass
class Repository:
    root: Path
    environment: dict[str, str]

    def run(self, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, text=True, check=check)

    def commit(self) -> subprocess.CompletedProcess[str]:
        """Git prints what a hook says as errors."""
        self.run("git", "add", "--all")
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return self.run("git", *identity, "commit", "--message", "Change", check=False)

    def start(self) -> None:
        self.run("git", "init")
        assert self.commit().returncode == 0

    def replace(self, path: str, old: str, new: str) -> None:
        text = (self.root / path).read_text()
        assert old in text
        (self.root / path).write_text(text.replace(old, new))


@pytest.fixture
def project(hook: str, example: Path, environment: dict[str, str], tmp_path: Path) -> Repository:
    """The example with one old orphan, and with `hook` installed."""
    hooks = Repository(tmp_path / "hooks", environment)
    hooks.root.mkdir()
    shutil.copy(REPOSITORY / ".pre-commit-hooks.yaml", hooks.root)
    hooks.start()
    revision = hooks.run("git", "rev-parse", "HEAD").stdout.strip()
    configuration = f"repos: [{{repo: '{hooks.root}', rev: '{revision}', hooks: [{{id: {hook}}}]}}]\n"
    (example / ".pre-commit-config.yaml").write_text(configuration)
    shutil.copy(example / TAG_SNAPSHOTS / "test_New__dark@3x.png", example / TAG_SNAPSHOTS / OLD_ORPHAN)
    repository = Repository(example, environment)
    repository.start()
    repository.run(*PRE_COMMIT, "install")
    return repository


@pytest.mark.parametrize("hook", ["stories-lsp", "stories-lsp-new"])
def test_an_old_finding_stops_no_other_commit(project: Repository) -> None:
    (project.root / "-notes.txt").write_text("Not Swift\n")
    result = project.commit()
    assert result.returncode == 0, result.stderr
    assert "Passed" in result.stderr


@pytest.mark.parametrize("hook", ["stories-lsp", "stories-lsp-new"])
def test_a_story_that_leaves_its_images_behind_stops_the_commit(project: Repository) -> None:
    project.replace(TAG_STORIES, "story_SoldOut", "story_Sold")
    result = project.commit()
    assert result.returncode == 1
    assert "snapshot-missing" in result.stderr
    assert "test_SoldOut__dark@3x.png" in result.stderr


@pytest.mark.parametrize("hook", ["stories-lsp-new"])
def test_a_commit_that_only_deletes_is_checked_for_what_is_new(project: Repository) -> None:
    (project.root / TAG_SNAPSHOTS / "test_New__rtl@3x.png").unlink()
    result = project.commit()
    assert result.returncode == 1
    assert "lacks the variant `rtl`" in result.stderr
    assert OLD_ORPHAN not in result.stderr


@pytest.mark.parametrize("hook", ["stories-lsp"])
def test_all_files_have_all_findings(project: Repository) -> None:
    result = project.run(*PRE_COMMIT, "run", "--all-files", check=False)
    assert result.returncode == 1
    assert OLD_ORPHAN in result.stdout
