"""Compares what a long-running server answers and has published with what a fresh one does."""

import difflib
import itertools
import json
import random
import re
import time
from collections.abc import Iterator
from typing import Any

from server import Server
from steps import NEW_NAMES, Developer, position

Question = tuple[str, dict[str, Any]]

OVERVIEWS: list[Question] = [
    ("stories/list", {}),
    ("stories/check", {}),
    ("stories/views", {}),
    ("stories/components", {"views": True}),
    ("stories/status", {}),
]
# Of each kind of question that is not asked about everything.
SAMPLES = 8
SHOWN_LINES = 40
CONTEXT_LINES = 8
# The server publishes within 1.5 s of a change. The rest is for a busy machine.
PUBLISHING_SECONDS = 10
RETRY_SECONDS = 0.03


class Difference(Exception):
    def __init__(self, subject: str, fresh: Any, soaked: Any) -> None:
        sides = [json.dumps(side, indent=1, sort_keys=True).splitlines() for side in (fresh, soaked)]
        lines = difflib.unified_diff(sides[0], sides[1], "fresh", "soaked", n=CONTEXT_LINES, lineterm="")
        super().__init__("\n".join([f"{subject} differs:", *itertools.islice(lines, SHOWN_LINES)]))


def hover(uri: str, place: dict[str, int]) -> Question:
    return "textDocument/hover", {"textDocument": {"uri": uri}, "position": place}


def hovers_on_names(developer: Developer, dice: random.Random) -> Iterator[Question]:
    """On a type or a shorthand in each open file and in a few others, wherever it is written."""
    paths = developer.files(".swift")
    for path in [*developer.buffers, *dice.sample(paths, min(SAMPLES, len(paths)))]:
        text = developer.text(path)
        if names := list(re.finditer(r"\b(?:[A-Z]\w+|framed)", text)):
            line, column = position(text, dice.choice(names).start())
            yield hover(path.as_uri(), {"line": line, "character": column})


def glance(developer: Developer, dice: random.Random) -> None:
    """Asks a little or nothing, so that the next change finds some caches filled, and others several changes old."""
    kind = dice.choice(["nothing", "overview", "overview", "hovers"])
    if kind == "overview":
        method, params = dice.choice(OVERVIEWS)
        developer.note(f"  ask {method}")
        developer.server.request(method, params)
    elif kind == "hovers":
        developer.note("  hover on some names")
        for question in hovers_on_names(developer, dice):
            developer.server.request(*question)


def questions(fresh: Server, developer: Developer, dice: random.Random) -> Iterator[Question]:
    yield from OVERVIEWS
    yield from hovers_on_names(developer, dice)
    views = fresh.request("stories/views")["views"]
    for view in views:
        yield hover(view["location"]["uri"], view["location"]["range"]["start"])
    for view in dice.sample(views, min(SAMPLES, len(views))):
        yield "stories/affected", {"of": [view["name"]]}
        yield "stories/uses", {"name": view["name"]}
    stories = fresh.request("stories/list")["stories"]
    for story in dice.sample(stories, min(SAMPLES, len(stories))):
        yield hover(story["location"]["uri"], story["selectionRange"]["start"])
        yield "stories/show", {"story": story["id"]}
    if stories:
        yield "stories/rename", {"story": dice.choice(stories)["id"], "name": dice.choice(NEW_NAMES)}
    yield "stories/fix", {}


def comparable_answer(server: Server, question: Question) -> Any:
    """Without what tells of the server's own past, and not of the workspace."""
    answer = server.answer(*question)
    if question[0] == "stories/status":
        for folder in answer["folders"]:
            del folder["watcher"]
            del folder["counts"]["filesRead"]
    if question[0] == "stories/rename":
        # It has the versions of open files. `files` and `moved` tell the same change.
        answer.pop("edit", None)
    return answer


def published(server: Server) -> dict[str, list[Any]]:
    return {uri: diagnostics for uri, diagnostics in server.diagnostics.items() if diagnostics}


def compare_diagnostics(fresh: Server, soaked: Server, dice: random.Random) -> None:
    """`stories/sync` saves the wait. But it walks the disk, which would hide a change that is never published."""
    fresh.request("stories/sync")
    if dice.random() < 0.5:
        soaked.request("stories/sync")
    deadline = time.monotonic() + PUBLISHING_SECONDS
    while published(soaked) != published(fresh):
        if time.monotonic() > deadline:
            raise Difference("What is published", published(fresh), published(soaked))
        time.sleep(RETRY_SECONDS)
        # Any request reads the notifications that came before its answer.
        soaked.request("stories/checkSettings")


def compare(binary: str, developer: Developer, dice: random.Random) -> None:
    """Raises the first `Difference`. The order varies, since one answer fills the caches of the next."""
    with Server(binary, developer.root, {"watch": "off"}) as fresh:
        for path, text in developer.buffers.items():
            fresh.open(path, text)
        asked = list(questions(fresh, developer, dice))
        dice.shuffle(asked)
        for question in asked:
            expected = comparable_answer(fresh, question)
            found = comparable_answer(developer.server, question)
            if found != expected:
                raise Difference(f"`{question[0]}` {json.dumps(question[1])}", expected, found)
        compare_diagnostics(fresh, developer.server, dice)
