import io
import json
import sys
from dataclasses import dataclass

import pytest

from yahtzee_tui.cli import main
from yahtzee_tui.i18n import catalogue

SMALL_CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "English"
msgstr "Ελληνικά"

msgid "Small straight"
msgstr "Μικρή κέντα"

msgid "Options"
msgstr "Επιλογές"

msgid "{flag} takes no value."
msgstr "Το {flag} δεν παίρνει τιμή."
"""


class Stream(io.TextIOWrapper):
    def __init__(self, terminal, encoding, newline):
        super().__init__(io.BytesIO(), encoding=encoding, newline=newline, write_through=True)
        self._terminal = terminal

    def isatty(self):
        return self._terminal

    def text(self):
        return self.buffer.getvalue().decode(self.encoding)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.code, self.err) == (0, "")
        return json.loads(self.out)

    def refusal(self, code=2):
        """The one line of a run that ended with this exit code."""
        assert (self.code, self.out) == (code, "")
        (line,) = self.err.splitlines()
        assert line.isprintable()
        return line


@pytest.fixture
def cli(monkeypatch):
    """Runs `main` in this process. `terminals` names the streams that are one."""
    monkeypatch.setenv("TERM", "xterm")

    def run(*words, terminals=(), encoding="utf-8", newline="\n"):
        with monkeypatch.context() as patch:
            for name in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, name, Stream(name in terminals, encoding, newline))
            return Result(main([str(word) for word in words]), sys.stdout.text(), sys.stderr.text())

    return run


@pytest.fixture
def language_xx(tmp_path, monkeypatch):
    """A second language, so that these tests do not depend on how the real ones are worded."""
    (tmp_path / "xx.po").write_text(SMALL_CATALOGUE, encoding="utf-8")
    monkeypatch.setattr(catalogue, "LOCALES", tmp_path)
