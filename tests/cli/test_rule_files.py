import pytest

import yahtzee_tui
from yahtzee_tui.cli.values import whole_number


@pytest.fixture
def rule_file(tmp_path):
    path = tmp_path / "Our Rules.toml"
    path.write_text(
        'name = "Ours"\nbase = "yacht"\nyahtzee_bonus = 7\nyahtzee_bonus_limit = 2\n'
        "[points]\nchance = 9\n"
    )
    return path


def test_a_rule_file_serves_the_commands_and_python(cli, rule_file):
    document = cli("score", "12346", "--rules", str(rule_file), "--json").json
    assert document["boxes"]["chance"] == 9
    assert yahtzee_tui.score([1, 2, 3, 4, 6], rules=rule_file) == document
    assert cli("solve", "--rules", str(rule_file), "--json").json["rules"] == "custom:Ours"


@pytest.mark.parametrize(("yahtzees", "bonus"), [(0, 7), (1, 7), (2, 7), (3, 0)])
def test_the_yahtzees_of_a_typed_card_count_towards_the_limit(rule_file, yahtzees, bonus):
    document = yahtzee_tui.score([2] * 5, rules=rule_file, card={"yahtzee": 50}, yahtzees=yahtzees)
    assert document["yahtzee_bonus"] == bonus


def test_a_bad_rule_file_is_bad_input(cli, rule_file):
    rule_file.write_text('name = "Ours"\njokr = "none"')
    assert "Did you mean joker?" in cli("solve", "--rules", str(rule_file)).refusal()
    with pytest.raises(ValueError, match="Did you mean joker"):
        yahtzee_tui.Game(["Ann"], rules=rule_file)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("４２", 42),
        ("\u200f٤٢\u200f", 42),
        ("\u3000 42\u00a0", 42),
        ("−7", -7),
        ("4 2", None),
        ("4²", None),
        ("", None),
    ],
)
def test_numbers_as_any_keyboard_types_them(text, number):
    assert whole_number(text) == number
