"""A record as text: the public form that `export` prints, and the form that the database holds."""

import json
from contextlib import suppress
from dataclasses import replace

from yahtzee_tui.storage.draft_json import draft_from_json, draft_to_json
from yahtzee_tui.storage.errors import BadField, NotJson
from yahtzee_tui.storage.mailed_text import mended_versions
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.record_json import record_from_json, record_to_json
from yahtzee_tui.storage.strict_json import (
    MAX_BYTES,
    Document,
    check_depth,
    compact,
    exactly,
    parsed,
    reading,
)

__all__ = ["MAX_BYTES", "exported", "read_exported", "read_stored", "stored"]


def exported(record: Record) -> str:
    """A move to a line. The seed would tell the coming dice, so it waits until none can come."""
    document = record_to_json(
        record, with_seed=record.game.finished and not record.game.ended_early
    )
    fields = (f"  {json.dumps(key)}: {_laid_out(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(fields) + "\n}"


def read_exported(content: bytes, *, default_uid: str | None = None) -> Record:
    """Raises BadRecord, and nothing else, whatever `content` is."""
    document = _parsed_even_if_mailed(content)
    check_depth(document)
    return record_from_json(document, default_uid=default_uid)


def stored(record: Record) -> str:
    """The public form, and what it takes to play on."""
    state = {"reviewed": record.reviewed, **draft_to_json(record.draft)}
    return compact({**record_to_json(record, with_seed=True), "state": state})


def read_stored(text: str) -> Record:
    """With the turns put back that were undone to reach an earlier one. Raises BadRecord."""
    document = parsed(text.encode())
    with reading("state"):
        state = document["state"]
        reviewed = exactly(bool, state["reviewed"])
        if "uid" not in document:  # the first release kept it out of the public form
            document["uid"] = state["uid"]
    record = record_from_json(document)
    if record.game.setup.seed is None:
        raise BadField("seed")
    draft = draft_from_json(state, record.game)
    return replace(record, reviewed=reviewed, draft=draft).with_later_turns()


def _parsed_even_if_mailed(content: bytes) -> Document:
    try:
        return parsed(content)
    except NotJson:
        for mended in mended_versions(content):
            with suppress(NotJson):
                if "format" in (document := parsed(mended)):
                    return document
        raise


def _laid_out(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
    return json.dumps(value)
