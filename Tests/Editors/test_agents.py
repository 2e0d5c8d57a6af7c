"""`stories-lsp mcp` under the protocol's official client."""

import base64
import io
import json
import subprocess
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import CallToolResult, ImageContent, TextContent
from PIL import Image, ImageDraw
from support import CARD_SNAPSHOTS, PATIENCE, VIEW_WITHOUT_STORY

TOOLS = ["find_views", "show_view", "show_story", "affected_stories", "snapshot_changes", "check"]
PAINT = (0, 200, 160, 255)


def text(result: CallToolResult) -> str:
    assert not result.is_error, result.content
    return "\n".join(part.text for part in result.content if isinstance(part, TextContent))


def pictures(result: CallToolResult) -> list[Image.Image]:
    parts = [part for part in result.content if isinstance(part, ImageContent)]
    return [Image.open(io.BytesIO(base64.b64decode(part.data))).convert("RGBA") for part in parts]


@pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
async def test_an_agent_finds_a_view_and_looks_at_its_own_change(
    binary: Path, repository: Path, environment: dict[str, str], mode: str, version: str
) -> None:
    server = StdioServerParameters(command=str(binary), args=["mcp"], cwd=repository, env=environment)
    async with Client(server, mode=mode) as client:
        assert client.protocol_version == version
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == TOOLS
        assert all(tool.annotations and tool.annotations.read_only_hint for tool in tools)

        name = text(await client.call_tool("find_views", {"query": "card for a product"})).split()[0]
        assert name == "ProductCard"
        view = await client.call_tool("show_view", {"name": name})
        assert "Make one" in text(view) and CARD_SNAPSHOTS in text(view)
        assert pictures(view) and view.structured_content is None

        affected = text(await client.call_tool("affected_stories", {"of": [name]}))
        story = affected.splitlines()[2].split("  ")[0]
        assert pictures(await client.call_tool("show_story", {"story": story}))

        (repository / "Examples/Shop/Badge.swift").write_text(VIEW_WITHOUT_STORY)
        assert "init(count: Int)" in text(await client.call_tool("show_view", {"name": "Badge"}))

        snapshot = min((repository / CARD_SNAPSHOTS).glob("*.png"))
        image = Image.open(snapshot).convert("RGBA")
        ImageDraw.Draw(image).rectangle((40, 20, 79, 59), fill=PAINT)
        image.save(snapshot)
        changes = await client.call_tool("snapshot_changes", {})
        assert snapshot.name in text(changes)
        colours = [
            [colour for _, colour in picture.getcolors(picture.width * picture.height) or []]
            for picture in pictures(changes)
        ]
        assert [PAINT in own for own in colours] == [False, True]

        assert text(await client.call_tool("check", {})).startswith("0 findings.")
        assert (await client.call_tool("show_view", {})).is_error


def test_a_cancelled_call_gets_no_answer_and_bad_lines_do_not_end_the_server(binary: Path, example: Path) -> None:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "check"}}
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    ping = {"jsonrpc": "2.0", "id": 2, "method": "ping"}
    lines = [json.dumps(call), json.dumps(cancel), "", "nonsense", "x" * (2 << 20), json.dumps(ping)]
    run = subprocess.run(
        [binary, "mcp"], cwd=example, input="\r\n".join(lines), capture_output=True, text=True, timeout=PATIENCE
    )
    replies = [json.loads(line) for line in run.stdout.splitlines()]
    assert [reply.get("error", {}).get("code") or reply["id"] for reply in replies] == [-32700, -32600, 2]
    assert run.returncode == 0
