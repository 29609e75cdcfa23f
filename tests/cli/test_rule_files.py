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


@pytest.fixture
def own_boxes(tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(
        'name = "Own"\nbase = "classic"\nrolls = 4\n'
        '[[lower]]\nkey = "odds"\nlabel = "Όλα μονά"\nfaces = ["135"]\npays = 12\nserved = 5\n'
        '[[lower]]\nkey = "chance"\n',
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize(("rolls_left", "points"), [(None, 12), (0, 12), (2, 12), (3, 17)])
def test_a_box_pays_more_only_after_the_first_roll(cli, own_boxes, rolls_left, points):
    flag = [] if rolls_left is None else ["--rolls-left", rolls_left]
    document = cli("score", "13555", "--rules", own_boxes, *flag, "--json").json
    assert document["boxes"]["odds"] == points
    dice = [1, 3, 5, 5, 5]
    assert yahtzee_tui.score(dice, rules=own_boxes, rolls_left=rolls_left or 0) == document


def test_advice_follows_the_rolls_of_the_rule_set(cli, own_boxes):
    words = ["advise", "13555", "--rules", own_boxes, "--json", "--rolls-left"]
    moves = cli(*words, 3).json["moves"]
    assert [move["points"] for move in moves if move.get("box") == "odds"] == [17]
    assert "0 to 3" in cli(*words, 4).refusal()


@pytest.mark.parametrize("name", ["odds", "ΟΛΑ ΜΟΝΑ"])
def test_a_box_of_ones_own_goes_by_its_key_or_its_label(cli, own_boxes, name):
    words = ["score", "13555", "--rules", own_boxes, "--json", "--card"]
    assert "odds" not in cli(*words, f"{name}=17").json["boxes"]
    assert "0, 12, 17" in cli(*words, f"{name}=13").refusal()


def test_a_game_in_python_pays_what_its_options_show(own_boxes):
    games = (yahtzee_tui.Game(["Ann"], rules=own_boxes, seed=seed) for seed in range(100))
    game = next(game for game in games if {1, 3, 5} <= set(game.roll()))
    assert (game.rolls_left, game.options["odds"], game.enter("odds")) == (3, 17, 17)


def test_an_example_is_found_by_its_name_and_keeps_its_order(cli):
    document = cli("score", "11234", "--rules", "forced-yatzy", "--card", "ones=2", "--json").json
    assert document["boxes"] == {"twos": 2}
    assert cli("solve", "--rules", "forced-yatzy", "--json").json["rules"].startswith("custom:")
