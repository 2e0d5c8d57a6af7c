"""The shipped plugin in headless Neovim, beside sourcekit-lsp."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from support import (
    CARD_SNAPSHOTS,
    CARD_TESTS,
    LFS_POINTER,
    PATIENCE,
    REPOSITORY,
    TAG_SNAPSHOTS,
    TAG_STORIES,
    VIEW_WITHOUT_STORY,
    commit_dead_image,
    files_in,
    process_group,
    program,
    renamed,
)

RunLua = Callable[[str], Any]


@pytest.fixture
def neovim(example: Path, environment: dict[str, str], tmp_path: Path) -> RunLua:
    """Runs Lua in the example after the documented setup, and returns what it returns."""
    init = tmp_path / "init.lua"
    init.write_text(f"""
        vim.opt.runtimepath:append('{REPOSITORY / "Editors/neovim"}')
        vim.lsp.config('sourcekit', {{ cmd = {{ 'sourcekit-lsp' }}, filetypes = {{ 'swift' }} }})
        vim.lsp.enable('sourcekit')
        dofile('{Path(__file__).with_name("neovim_prelude.lua")}')
    """)

    def run(lua: str) -> Any:
        script = tmp_path / "script.lua"
        result = tmp_path / "result.json"
        script.write_text(f"vim.fn.writefile({{ vim.json.encode((function() {lua} end)()) }}, '{result}')")
        command: list[str | Path] = [program("nvim"), "--headless", "-u", init, "-l", script]
        with process_group(command, cwd=example, env=environment, stdin=subprocess.DEVNULL) as process:
            assert process.wait(3 * PATIENCE) == 0
        return json.loads(result.read_text())

    return run


def test_stories_lists_and_jumps_even_from_an_empty_buffer(neovim: RunLua) -> None:
    result = neovim("""
        local chosen = jump(function() vim.cmd('Stories tag') end)
        local only = jump(function() vim.cmd('Stories on sale') end)
        client('stories')
        local servers = #vim.lsp.get_clients({ name = 'stories' })
        return { offered = offered, chosen = chosen, only = only, servers = servers, none = warning_of('Stories zzz') }
    """)
    assert result == {
        "offered": [f"Tag/{name}  (7 snapshots)  {TAG_STORIES}" for name in ["SoldOut", "New", "Discount"]],
        "chosen": ["TagStories.swift", 14, 15],
        "only": ["ProductCard.swift", 22, 1],
        "servers": 1,
        "none": "Stories: no story matches `zzz`.",
    }


def test_story_snapshot_opens_the_system_viewer(
    neovim: RunLua, example: Path, opened_images: Callable[[], list[str]]
) -> None:
    (example / TAG_SNAPSHOTS / "test_New__xs@3x.png").write_text(LFS_POINTER)
    result = neovim(f"""
        vim.cmd.edit('{TAG_STORIES}')
        client('stories')
        local outside = warning_of('StorySnapshot')
        vim.fn.cursor(11, 1)
        for count, command in ipairs({{ 'StorySnapshot dark', 'StorySnapshot' }}) do
          vim.cmd(command)
          wait_for('the viewer', function() return #vim.fn.readfile(vim.env.HOME .. '/opened') == count end)
        end
        return {{
          warnings = {{ outside, warning_of('StorySnapshot xs'), warning_of('StorySnapshot sepia') }},
          completions = vim.fn.getcompletion('StorySnapshot x', 'cmdline'),
        }}
    """)
    assert opened_images() == [f"{example / TAG_SNAPSHOTS}/test_New__{variant}@3x.png" for variant in ["dark", "rtl"]]
    assert result["completions"] == ["xs", "xl", "xxxl"]
    assert result["warnings"] == [
        "Stories: the cursor is in no story.",
        f"Stories: {TAG_SNAPSHOTS}/test_New__xs@3x.png is a Git LFS pointer; run `git lfs pull`.",
        "Stories: Tag/New has no snapshot sepia.",
    ]


def test_hover_definition_and_diagnostics_work_beside_sourcekit(neovim: RunLua, example: Path) -> None:
    # This declaration takes the place of the real one, whose UIKit sourcekit-lsp cannot import here.
    (example / "Examples/Shop/Components/Tag.swift").unlink()
    (example / "Examples/Shop/Use.swift").write_text("struct Tag {}\n// 🛒 See Tag/New\n")
    result = neovim("""
        vim.cmd.edit('Examples/Shop/Use.swift')
        client('sourcekit')
        local namespace = vim.lsp.diagnostic.get_namespace(client('stories').id)
        vim.fn.cursor(1, 8)
        vim.lsp.buf.hover()
        local popup = wait_for('a hover', function() return vim.b.lsp_floating_preview end)
        local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(popup), 0, -1, false)
        vim.fn.search('Tag/New')
        local landed = jump(vim.lsp.buf.definition)
        client('stories')
        vim.cmd('substitute/story_New/story_SoldOut/')
        local finding = wait_for('a diagnostic', function()
          return vim.iter(vim.diagnostic.get(0, { namespace = namespace })):find(function(diagnostic)
            return diagnostic.code == 'story-duplicate'
          end)
        end)
        return { hover = table.concat(hover, '\\n'), landed = landed, source = finding.source }
    """)
    for text in ["# sourcekit", "struct Tag", "# stories", "3 stories", "test_SoldOut__default@3x.png"]:
        assert text in result["hover"]
    assert "data:" not in result["hover"]
    assert result["landed"] == ["TagStories.swift", 10, 15]
    assert result["source"] == "stories-lsp"


def test_storyboards_attach_and_other_xml_does_not(neovim: RunLua) -> None:
    attached = neovim("""
        vim.cmd.edit('Examples/feed.xml')
        vim.cmd.split('Examples/Main.storyboard')
        local buffers = vim.tbl_keys(client('stories').attached_buffers)
        return vim.tbl_map(vim.fs.basename, vim.tbl_map(vim.api.nvim_buf_get_name, buffers))
    """)
    assert attached == ["Main.storyboard"]


def test_xibs_attach(neovim: RunLua) -> None:
    attached = neovim("""
        vim.cmd.edit('Examples/Cell.xib')
        return client('stories').attached_buffers[vim.api.nvim_get_current_buf()] ~= nil
    """)
    assert attached is True


def test_a_missing_server_is_explained(neovim: RunLua) -> None:
    warning = neovim("""
        vim.lsp.config('stories', { cmd = { 'absent-stories-lsp' } })
        return warning_of('Stories')
    """)
    assert "`absent-stories-lsp` was not found" in warning


def test_story_rename_writes_the_source_and_moves_even_a_loaded_image_intact(neovim: RunLua, example: Path) -> None:
    (example / "Examples/Shop/Use.swift").write_text('let view = TagStories.story_New()\nlet name = "story_New"\n')
    images = files_in(example / TAG_SNAPSHOTS)
    source = (example / TAG_STORIES).read_text()
    result = neovim(f"""
        vim.cmd.edit('{TAG_SNAPSHOTS}/test_New__dark@3x.png')
        vim.cmd.edit('{TAG_STORIES}')
        client('stories')
        local outside = warning_of('StoryRename Fresh')
        vim.fn.cursor(11, 1)
        local refusal = warning_of('StoryRename Discount')
        local asked
        function vim.ui.input(options, on_answer)
          asked = options
          on_answer('Fresh')
        end
        local done = warning_of('StoryRename')
        local places = vim.tbl_map(function(item)
          return {{ vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum }}
        end, vim.fn.getqflist())
        return {{ outside = outside, refusal = refusal, asked = asked, done = done, places = places }}
    """)
    assert "Discount" in result.pop("refusal")
    assert result == {
        "outside": "Stories: the cursor is in no story.",
        "asked": {"prompt": "Rename Tag/New to: ", "default": "New"},
        "done": "Stories: renamed to Tag/Fresh, and moved 7 files.",
        "places": [["Use.swift", 2]],
    }
    assert files_in(example / TAG_SNAPSHOTS) == renamed(images, "_New_", "_Fresh_")
    assert (example / TAG_STORIES).read_text() == source.replace("story_New", "story_Fresh")
    assert "TagStories.story_Fresh()" in (example / "Examples/Shop/Use.swift").read_text()


def test_story_rename_changes_case_alone_where_the_disk_ignores_it(neovim: RunLua, example: Path) -> None:
    images = files_in(example / TAG_SNAPSHOTS)
    neovim(f"""
        vim.cmd.edit('{TAG_STORIES}')
        client('stories')
        -- As on a Mac's disk, the new name is found while the old one exists.
        local stat = vim.uv.fs_stat
        function vim.uv.fs_stat(path, ...)
          return stat(path, ...) or stat((path:gsub('_NEW_', '_New_')), ...)
        end
        vim.fn.cursor(11, 1)
        return warning_of('StoryRename NEW')
    """)
    assert files_in(example / TAG_SNAPSHOTS) == renamed(images, "_New_", "_NEW_")


def test_code_actions_move_and_delete_snapshots(neovim: RunLua, repository: Path) -> None:
    tags = files_in(repository / TAG_SNAPSHOTS)
    cards = files_in(repository / CARD_SNAPSHOTS)
    commit_dead_image(repository)
    titles = neovim(f"""
        vim.cmd.edit('{CARD_SNAPSHOTS}/testTeaPot.1.png')
        vim.cmd.edit('{CARD_TESTS}')
        client('stories')
        vim.cmd('%substitute/testTeaPot/testKettle/')
        local move = act('Move')
        vim.cmd.write()
        vim.cmd.edit('{TAG_STORIES}')
        client('stories')
        return {{ move, act('Delete') }}
    """)
    assert titles[0].startswith("Move 2 snapshots from testTeaPot to ")
    assert titles[1] == "Delete 1 dead snapshot beside those of this file"
    assert files_in(repository / CARD_SNAPSHOTS) == renamed(cards, "testTeaPot", "testKettle")
    assert files_in(repository / TAG_SNAPSHOTS) == tags


def test_after_undoing_a_rename_a_code_action_moves_the_images_back(neovim: RunLua, repository: Path) -> None:
    images = files_in(repository / TAG_SNAPSHOTS)
    title = neovim(f"""
        vim.cmd.edit('{TAG_STORIES}')
        client('stories')
        vim.fn.cursor(10, 1)
        warning_of('StoryRename Fresh')
        vim.cmd.undo()
        return act('Move')
    """)
    assert title == "Move 7 snapshots from Fresh to Tag/New"
    assert files_in(repository / TAG_SNAPSHOTS) == images


def test_a_code_action_adds_a_preview(neovim: RunLua, example: Path) -> None:
    (example / "Examples/Shop/Badge.swift").write_text(VIEW_WITHOUT_STORY)
    text = neovim("""
        vim.cmd.edit('Examples/Shop/Badge.swift')
        client('stories')
        vim.fn.cursor(3, 9)
        act('Add a preview')
        return table.concat(vim.fn.getline(1, '$'), '\\n')
    """)
    assert text.startswith(f"{VIEW_WITHOUT_STORY}\n#Preview {{\n  Badge(count: ")


def test_the_stories_that_a_declaration_affects_are_listed(neovim: RunLua) -> None:
    result = neovim("""
        vim.cmd('edit +9 Examples/Shop/Components/Tag.swift')
        local landed = jump(function() vim.cmd('StoriesAffected') end)
        return { offered = offered, file = landed[1] }
    """)
    assert "Tag/SoldOut  (likely)  Tag.init" in result["offered"]
    assert not any(line.startswith("BuyButton/") for line in result["offered"])
    assert result["file"] != "Tag.swift"
