"""What all commands share: help, languages, and the refusal of bad arguments."""

import shlex

import pytest

from yahtzee_tui import __version__, paths
from yahtzee_tui.cli.commands import COMMANDS
from yahtzee_tui.storage.settings import remember

EVERY_COMMAND = [[], *([name] for name in COMMANDS)]


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=str)
def test_help_and_version_work_everywhere_and_write_no_file(cli, home, command):
    helped = cli(*command, "--help")
    assert (helped.code, helped.err) == (0, "")
    assert " ".join(["yahtzee-tui", *command]) in helped.out
    assert cli(*command, "-h") == helped
    assert cli(*command, "--version").out == f"yahtzee-tui {__version__}\n"
    assert not home.exists()


def test_the_help_lists_every_command(cli):
    lines = cli("--help").out.splitlines()
    assert {line.split()[0] for line in lines if line} >= set(COMMANDS)


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=str)
def test_the_help_has_none_of_argparses_own_words(cli, language_xx, command):
    text = cli(*command, "--help", "--lang", "xx").out
    assert "Επιλογές:" in text
    assert not any(words in text for words in ("usage:", "options:", "positional", "and exit"))


@pytest.mark.parametrize(
    ("line", "cause", "fix"),
    [
        ("scor 34344", "scor", "score, advise"),
        ("--json score 34344", "command first", "yahtzee-tui score"),
        ("--colour", "--colour", "--players"),
        ("--play Ann", "--play", "--players"),
        ("--players", "needs a value", "--players NAMES"),
        ("--daily=yes", "--daily", "no value"),
        ("--lang", "needs a value", "en"),
        ("--lang tlh", "tlh", "en"),
        ("--players a,b,c,d,e,f,g", "7", "1 to 6"),
        ("--players Ann,ANN", "ANN", "own name"),
        ("--players Wolfeschlegelsteinhausen", "too long", "20"),
        ("--players bot:wizard", "wizard", "easy, medium, hard, expert"),
        ("--rules poker", "poker", "house, official, free-joker, classic, yatzy"),
        ("--seed 1.5", "1.5", "whole number"),
        ("--resume --daily", "--daily", "leave one out"),
        ("--resume --players Ann", "--players", "leave one out"),
        ("--daily --seed 0", "--seed", "leave one out"),
        ("--daily --rules yatzy --real-dice", "--rules, --real-dice", "leave one out"),
        ("--daily --players Ann,Bob", "one person", "single name"),
        ("--daily --players bot:easy", "one person", "single name"),
        ("score", "missing", "34344"),
        ("score 34347", "34347", "1 to 6"),
        ("score 3434", "3434", "five"),
        ("score 343444", "343444", "five"),
        ("score 12 3 4 5", "12 3 4 5", "1 to 6"),
        ("score -3 4 3 4 4", "-3", "1 to 6"),
        ("score 34344 --card sevens=7", "sevens", "ones, twos"),
        ("score 34344 --card one-pair=12", "one-pair", "three-of-a-kind"),
        ("score 34344 --card twos=3", "Twos cannot hold 3", "0, 2, 4, 6, 8, 10"),
        ("score 34344 --card chance=0", "Chance cannot hold 0", "5, 6"),
        ("score 34344 --card ones", "“ones”", "ones=3"),
        ("score 34344 --card ones=1,Ones=1", "twice", "once"),
        ("score 34344 --yahtzees 16", "16", "0 to 15"),
        ("score 34344 --yahtzees -1", "-1", "0 to 15"),
        ("advise 34344", "--rolls-left is missing", "from 0"),
        ("advise 34344 --rolls-left 3", "3", "0 to 2"),
        ("solve house", "house", "--help"),
        ("simulate --games 1", "--bot is missing", "easy, medium, hard, expert"),
        ("simulate --bot easy", "--games is missing", "how many"),
        ("simulate --bot easy --games 0", "“0”", "from 1"),
        ("simulate --bot easy --games many", "many", "whole number"),
        ("history --json --csv", "--csv", "leave one out"),
        ("export", "missing", "history"),
        ("export last", "last", "history"),
        ("export 7", "no game 7", "history"),
        ("export 99999999999999999999999", "no game", "history"),
        ("review", "missing", "number"),
        ("review 7", "no game 7", "history"),
        ("sheet", "--out is missing", "HTML file"),
        ("import", "PATH is missing", "a record"),
        ("import ''", "path", "empty"),
        ("review ''", "path", "empty"),
        ("score 34344 --rolls-left 3", "3", "0 to 2"),
        ("score 34344 --rolls-left ''", "--rolls-left", "0 to 2"),
        ("score --help=me", "--help", "no value"),
        ("host --name Ann --players Bob", "--players", "leave one out"),
        ("host --players a,b,c,d,e,f,bot:easy", "7", "1 to 6"),
        ("join", "LINK is missing", "link"),
        ("join 127.0.0.1:1 --players Ann,ann", "ann", "own name"),
        ("join 127.0.0.1:1 --players Ann,bot:easy", "Only the host", "leave them out"),
        ("join 127.0.0.1:1 --real-dice", "no option", "--players"),
    ],
)
def test_a_bad_argument_gets_one_line_with_the_cause_and_the_fix(cli, home, line, cause, fix):
    refusal = cli(*shlex.split(line)).refusal()
    assert cause in refusal
    assert fix in refusal
    assert set(home.glob("*")) <= {paths.cache_folder()}


@pytest.mark.parametrize(
    "before", ["", "--rules", "--lang", "score", "score 34344 --card", "export", "review"]
)
def test_echoed_text_cannot_break_the_line_or_steer_the_terminal(cli, before):
    refusal = cli(*before.split(), "a\nb\x1b[2J\u202e\udcff{name}%s").refusal()
    assert "{name}%s" in refusal  # `refusal` has checked that it is one printable line


def test_an_ascii_stream_gets_plain_quotes(cli):
    assert 'rule set "???"' in cli("solve", "--rules", "ζωή", encoding="ascii").refusal()
    assert '"Zoe\'s-2"' in cli("solve", "--rules", "Zoë’s–2", encoding="ascii").refusal()


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=str)
def test_the_help_is_legible_in_ascii(cli, command):
    assert "?" not in cli(*command, "--help", encoding="ascii").out


@pytest.mark.usefixtures("language_xx")
class TestLanguage:
    GREEK = "Μικρή κέντα"

    def test_the_flag_may_stand_anywhere(self, cli):
        assert self.GREEK in cli("--lang", "xx", "score", "12345").out
        assert self.GREEK in cli("score", "12345", "--lang=XX").out

    def test_the_flag_beats_the_remembered_language_which_beats_the_locale(self, cli, monkeypatch):
        monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
        assert self.GREEK in cli("score", "12345").out
        remember(language="en")
        assert self.GREEK not in cli("score", "12345").out
        assert self.GREEK in cli("score", "12345", "--lang", "xx").out

    def test_it_is_english_where_the_letters_cannot_be_written(self, cli):
        assert "Small straight" in cli("score", "12345", "--lang", "xx", encoding="latin-1").out

    def test_the_parsers_errors_are_translated(self, cli):
        assert "δεν παίρνει τιμή" in cli("solve", "--json=1", "--lang", "xx").refusal()

    def test_json_is_never_translated(self, cli):
        english = cli("score", "12345", "--json")
        assert cli("score", "12345", "--json", "--lang", "xx") == english
