import pytest

from yahtzee_tui.cli.values import players
from yahtzee_tui.engine import BadInput, Level, Player


def names(*lists):
    return [player.name for player in players(",".join(lists))]


@pytest.mark.parametrize("separator", ",;\u037e\u0387，；、､،؛՝፣\n")
def test_any_keyboards_comma_or_semicolon_parts_the_names(separator):
    assert names(f"Ann{separator}Bob Ray {separator} Ζωή") == ["Ann", "Bob Ray", "Ζωή"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann,,Bob", ["Ann", "", "Bob"]),
        ("Ann,", ["Ann", ""]),
        ("", [""]),
        ("Ann;Bob;", ["Ann", "Bob"]),
        ("，Ann，，Bob", ["Ann", "Bob"]),
        ("Ann,\nBob\r\nCy\n", ["Ann", "Bob", "Cy"]),
    ],
)
def test_only_plain_commas_leave_a_name_to_the_default(text, expected):
    assert names(text) == expected


def test_other_marks_belong_to_the_name():
    assert names("Gal·la", "O'Neil-Ray Jr.", "Ａｎｎ") == ["Gal·la", "O'Neil-Ray Jr.", "Ａｎｎ"]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("prefix", ["bot:", "BOT: ", "bot : ", "bot：", "ｂｏｔ："])
def test_a_computer_player_of_any_level(prefix, level):
    assert players(f"Ann;{prefix}{level}") == [Player("Ann"), Player("", level)]


def test_an_unknown_level_is_refused():
    with pytest.raises(BadInput, match="genius"):
        players("Ann;bot:genius")
