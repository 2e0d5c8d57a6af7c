"""The server under pytest-lsp, a client that shares no code with it and checks the types of its answers."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities
from support import PATIENCE, TAG_SNAPSHOTS, TAG_STORIES


@pytest.fixture(params=["visual-studio-code", "neovim@v0.11.0", "emacs"])
async def client(
    request: pytest.FixtureRequest, binary: Path, example: Path, environment: dict[str, str]
) -> AsyncIterator[LanguageClient]:
    client = await ClientServerConfig(server_command=[str(binary), "serve"], server_env=environment).start()
    assert isinstance(client, LanguageClient)
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)
    try:
        capabilities = client_capabilities(request.param)
        await client.initialize_session(types.InitializeParams(capabilities=capabilities, root_uri=example.as_uri()))
        yield client
        await asyncio.wait_for(client.shutdown_session(), PATIENCE)
    finally:
        # After a malformed answer, the client would wait for the server for ever.
        if client._server and client._server.returncode is None:
            client._server.kill()
        await client.stop()


async def test_a_whole_session(client: LanguageClient, example: Path) -> None:
    file = example / TAG_STORIES
    document = types.TextDocumentIdentifier(file.as_uri())
    item = types.TextDocumentItem(document.uri, "swift", 1, file.read_text())
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    name = types.Range(types.Position(9, 14), types.Position(9, 23))

    hover = await client.text_document_hover_async(types.HoverParams(document, name.start))
    assert hover
    assert isinstance(hover.contents, types.MarkupContent)
    assert hover.range == name
    assert f"{TAG_SNAPSHOTS}/test_New__dark@3x.png" in hover.contents.value
    assert "data:" not in hover.contents.value
    assert await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 2))) is None

    lenses = await client.text_document_code_lens_async(types.CodeLensParams(document))
    assert lenses
    assert [lens.command and lens.command.title for lens in lenses] == ["7 snapshots"] * 3
    context = types.CodeActionContext(diagnostics=[])
    actions = await client.text_document_code_action_async(types.CodeActionParams(document, name, context))
    assert actions
    assert actions[0].title == "Open 7 snapshots of Tag/New"
    symbols = await client.workspace_symbol_async(types.WorkspaceSymbolParams("Tag/New"))
    assert symbols
    assert [symbol.location for symbol in symbols] == [types.Location(document.uri, name)]

    edit = types.TextDocumentContentChangePartial(name, "story_SoldOut")
    edited = types.VersionedTextDocumentIdentifier(version=2, uri=document.uri)
    client.text_document_did_change(types.DidChangeTextDocumentParams(edited, [edit]))
    await client.protocol.send_request_async("stories/sync", {})
    assert "story-duplicate" in [diagnostic.code for diagnostic in client.diagnostics[document.uri]]
