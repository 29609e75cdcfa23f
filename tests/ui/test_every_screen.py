"""What must hold on every screen, in every language, look and size."""

import pytest
from rich.cells import cell_len
from rich.color import ColorType

from tests.games import finished_game, new_game, played
from tests.ui.driving import LARGE, SMALL, at, playing, stored
from yahtzee_tui.engine import RULE_SETS, Player
from yahtzee_tui.i18n.catalogue import languages
from yahtzee_tui.storage.settings import Theme
from yahtzee_tui.ui.styles import Ink, Look
from yahtzee_tui.ui.widgets.names import short_names

SHORT_NAMES = ["Al", "Bo", "Cy", "Di", "Ed", "Fa"]
ODD_NAMES = [
    "[/b]",
    "[@click=app.quit]x",
    "Ζωή",
    "小明小明小明小明小明小明",
    "👨‍👩‍👧 🎲",
    "{0} %s $x",
]


async def tour(ann):
    """Yields on each screen in turn, from the board of a game's last turn."""
    await ann.until(lambda: ann.controller.record.assisted)
    steps = "1 f1 right right right escape s escape down enter v n t down enter escape escape"
    steps += " escape r right x escape right n escape right right escape w escape"
    for key in steps.split():
        yield
        await ann.press(key)
        if key == "v":
            await ann.until_shown(" = ")


def last_turn(rules, names):
    stored(finished_game(rules, names, seed=2))
    game = new_game(rules, names)
    return at(played(game, len(names) * game.rounds - 1), "12246")


def shown(rules, names, **settings):
    players = tuple(map(Player, names))
    return playing(
        last_turn(rules, names), coach=True, rules=RULE_SETS[rules], players=players, **settings
    )


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("rules", "size"), [*((rules, SMALL) for rules in RULE_SETS), ("house", (120, 40))]
)
async def test_nothing_is_cut_off_with_six_players(cached_solutions, language, rules, size):
    cached_solutions(rules)
    screens = set()
    async with shown(rules, SHORT_NAMES, language=language, size=size) as ann:
        async for _ in tour(ann):
            screens.add(ann.screen)
            if ann.screen not in {"Records", "Dialog"}:  # their list of six scores may be
                assert "…" not in ann.text, ann.text
            assert "…" not in ann.lines[-1]
    assert screens == {
        "Board",
        "Help",
        "Scorecard",
        "Results",
        "Review",
        "Practice",
        "Setup",
        "Records",
        "Dialog",
        "Waiting",
    }


@pytest.mark.parametrize("size", [SMALL, (101, 33), LARGE])
async def test_odd_names_stay_text_and_keep_the_columns(cached_solutions, size):
    cached_solutions("house")
    seen = ""
    async with shown("house", ODD_NAMES, size=size) as ann:
        async for _ in tour(ann):
            assert {cell_len(line) for line in ann.lines} == {size[0]}, ann.text
            seen += ann.text
    assert all(name in seen for name in ODD_NAMES[:3] + ODD_NAMES[4:])


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_ascii_draws_with_nothing_else(cached_solutions, size):
    cached_solutions("house")
    async with shown("house", SHORT_NAMES, size=size, ascii=True) as ann:
        async for _ in tour(ann):
            assert ann.text.isascii(), ann.text


def test_what_an_encoding_lacks_keeps_its_width():
    assert Look(Theme.DARK, None, True, "iso-8859-7").text("Ζωή 小明 ●") == "Ζωή ???? O"


@pytest.mark.parametrize("theme", Theme)
def test_text_stands_out_from_every_background_that_it_meets(theme):
    look = Look(theme, "truecolor", False, "utf-8")
    texts = [Ink.PLAIN, Ink.MUTED, Ink.ACCENT, Ink.GOOD, Ink.BAD, Ink.ADVICE]
    grounds = [
        Ink.PLAIN,
        Ink.BAR,
        Ink.COLUMN,
        Ink.CHIP,
        Ink.HOVER,
        Ink.FOCUS,
        Ink.WARNING,
        Ink.GOLD,
    ]
    for ink in (text | ground for text in texts for ground in grounds):
        style = look.style(ink)
        darker, lighter = sorted(map(_luminance, (style.color, style.bgcolor)))
        assert (lighter + 0.05) / (darker + 0.05) > (3.5 if Ink.HOVER in ink else 4.5), ink


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(
    ("colours", "kind"), [(None, ColorType.DEFAULT), ("standard", ColorType.STANDARD)]
)
def test_a_look_uses_only_the_colours_that_the_terminal_has(theme, colours, kind):
    styles = [Look(theme, colours, False, "utf-8").style(ink) for ink in Ink]
    assert {colour.type for style in styles for colour in (style.color, style.bgcolor)} == {kind}


@pytest.mark.parametrize("width", [3, 4, 5, 9])
@pytest.mark.parametrize(
    "names",
    [
        ("Maria", "Mario", "Marina"),
        ("Player 1", "Player 2", "Player 10", "Pl1"),
        ("Mar", "Maria", "MARIO", "Mara", "Maa"),
        ("小明", "小红", "小明明"),
        ("Christopher A", "Christopher B", "Christopher Ab"),
    ],
)
def test_shortened_names_stay_distinct(names, width):
    short = short_names(names, width)
    assert len({name.lower() for name in short}) == len(names)
    assert max(map(cell_len, short)) <= width


@pytest.mark.parametrize(
    ("name", "short"), [("Player 1", "Pla1"), ("Παίχτης 2", "Παί2"), ("Marina", "Mari")]
)
def test_a_shortened_name_keeps_its_number(name, short):
    assert short_names((name, "Bob"), 4) == [short, "Bob"]


def _luminance(colour):
    linear = [((part + 0.055) / 1.055) ** 2.4 for part in colour.get_truecolor().normalized]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
