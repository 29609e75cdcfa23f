"""A record as text: the public form that `export` prints, and the form that the database holds."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.errors import BadField, NotJson
from yahtzee_tui.storage.formats.draft_json import draft_from_json, draft_to_json
from yahtzee_tui.storage.formats.move_json import move_text
from yahtzee_tui.storage.formats.record_json import (
    head_to_json,
    record_from_json,
    record_to_json,
    without_foreign_fields,
)
from yahtzee_tui.storage.formats.strict_json import (
    MAX_BYTES,
    Document,
    as_bool,
    check_depth,
    compact,
    parsed,
    reading,
)

_MAIL_QUOTING = re.compile(r"^[> \t]*>", re.MULTILINE)
_SPACES = re.compile(r"[\s\u200b\ufeff]+")
_CURLY_QUOTES = str.maketrans("“”„‟«»", '""""""')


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
    document = without_foreign_fields(document)
    return record_from_json(document, default_uid=default_uid)


def read_record_file(path: Path, *, default_uid: str | None = None) -> Record:
    """Raises BadRecord or OSError."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)  # enough to tell that it is too large
    return read_exported(content, default_uid=default_uid)


def stored(record: Record) -> str:
    """The public form, and what it takes to play on. Each move's text is made only once."""
    state = {"reviewed": record.final, **draft_to_json(record.draft)}
    head = compact({**head_to_json(record, with_seed=True), "state": state})
    moves = ",".join(map(move_text, record.game.moves))
    return f'{head.removesuffix("}")},"moves":[{moves}]}}'


def read_stored(text: str) -> Record:
    """With the turns put back that were undone to reach an earlier one. Raises BadRecord."""
    document = parsed(text.encode())
    with reading("state"):
        state = document["state"]
        reviewed = as_bool(state["reviewed"])
        if "uid" not in document:  # the first release kept it out of the public form
            document["uid"] = state["uid"]
    record = record_from_json(document)
    if record.game.setup.seed is None:
        raise BadField("seed")
    game, draft = draft_from_json(state, record.game)
    return replace(record, game=game, final=reviewed, draft=draft)


def _parsed_even_if_mailed(content: bytes) -> Document:
    try:
        return parsed(content)
    except NotJson:
        text = _out_of_mail(content.decode(json.detect_encoding(content), "surrogatepass"))
        for guess in (text, text.translate(_CURLY_QUOTES)):  # a name may hold curly quotes too
            with suppress(NotJson):
                if "format" in (document := parsed(guess.encode(errors="surrogatepass"))):
                    return document
        raise


def _out_of_mail(mail: str) -> str:
    """Without a reply's `>` marks, a greeting, a signature, or the breaks of wrapped lines."""
    text = _MAIL_QUOTING.sub("", mail)
    return _SPACES.sub(" ", text[text.find("{") : text.rfind("}") + 1])


def _laid_out(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
    return json.dumps(value)
