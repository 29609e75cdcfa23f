import pytest

from yahtzee_tui.engine import RULE_SETS


def test_json_has_the_legal_boxes_and_the_bonus(cli):
    assert cli("score", "44444", "--card", "yahtzee=50", "--json").json == {
        "boxes": {"fours": 20},
        "yahtzee_bonus": 100,
    }


@pytest.mark.parametrize(
    "dice",
    [["3-4-3-4-4"], ["3,4,3,4,4"], ["3, 4, 3, 4, 4"], [" 3 4  3 4 4 "], list("34344"), ["44433"]],
    ids=str,
)
def test_dice_may_be_typed_in_many_ways(cli, dice):
    assert cli("score", "--json", *dice).json == cli("score", "34344", "--json").json


@pytest.mark.parametrize(
    "typed",
    [
        "3,4,3,4,6,",
        ",3,,4, ,3,4,6",
        "3;4;3;4;6;",
        "3\N{GREEK QUESTION MARK}4\N{GREEK ANO TELEIA}3\N{MIDDLE DOT}4.6",
        "３，４，３、４，６",
        "\N{RIGHT-TO-LEFT MARK}٣،٤،٣،٤؛٦",
        "۳۴۳۴۶",
        "3\N{EN DASH}4\N{EM DASH}3\N{MINUS SIGN}4--6-",
        "34346,",
        "\"'\"'-",
        "\" ' \" ' §",
        "\"-'-\"-'--",
    ],
)
def test_dice_may_be_typed_on_any_keyboard(cli, typed):
    assert cli("score", typed, "--json").json == cli("score", "34346", "--json").json


@pytest.mark.parametrize("typed", ["34,344", "3,4,3,4,", ",,,,,", "&é\"'è", "3é344", "٣٤٣٤٧"])
def test_what_is_not_five_dice_is_still_refused(cli, typed):
    assert "is not five dice" in cli("score", typed).refusal()


@pytest.mark.parametrize(
    "typed",
    [
        "ones=3;small-straight=30;",
        ",ones = 3,, small\N{EN DASH}straight=30",
        "ones=3\N{GREEK ANO TELEIA}small-straight=30\N{GREEK QUESTION MARK}",
        "ｏｎｅｓ＝３，small-straight＝３０",
        "ones=٣،small-straight=٣٠",
        "ones=٣\N{ARABIC DECIMAL SEPARATOR}small-straight=٣٠",
    ],
)
def test_a_card_may_be_typed_on_any_keyboard(cli, typed):
    plain = cli("score", "12345", "--card", "ones=3,small-straight=30", "--json").json
    assert cli("score", "12345", "--card", typed, "--json").json == plain


@pytest.mark.parametrize(
    ("rules", "name", "key"),
    [
        ("house", "small-straight", "small-straight"),
        ("house", " SMALL_STRAIGHT ", "small-straight"),
        ("house", "Small straight", "small-straight"),
        ("house", "ΜΙΚΡΗ ΚΕΝΤΑ", "small-straight"),
        ("house", "3 of a kind", "three-of-a-kind"),
        ("yacht", "choice", "chance"),
        ("yacht", "chance", "chance"),
    ],
)
def test_a_box_goes_by_its_key_or_its_label_in_any_language(cli, language_xx, rules, name, key):
    boxes = cli("score", "34344", "--rules", rules, "--card", f"{name}=30,", "--json").json["boxes"]
    assert set(RULE_SETS[rules].boxes) - set(boxes) == {key}


@pytest.mark.parametrize(
    ("position", "bonus"),
    [
        ([], 0),
        (["--card", "fours=20"], 100),
        (["--card", "fours=20", "--rules", "official"], 0),
        (["--card", "fours=16"], 0),
        (["--card", "fours=16,yahtzees=1"], 100),
        (["--card", "yahtzee-bonus=200"], 100),
        (["--card", "yahtzee-bonus=300"], 0),
        (["--card", "fours=16", "--yahtzees", "1"], 100),
        (["--card", "ones=5,threes=15,fours=20,yahtzee=50"], 0),
    ],
    ids=str,
)
def test_yahtzees_default_to_as_many_as_the_card_proves(cli, position, bonus):
    assert cli("score", "22222", *position, "--json").json["yahtzee_bonus"] == bonus


def test_the_card_may_come_in_parts(cli):
    in_parts = cli("score", "34344", "--card", "ones=3", "--card", "fours=4", "--json")
    assert in_parts.json == cli("score", "34344", "--card", "ones=3,fours=4", "--json").json


def test_a_full_card_is_refused(cli):
    rules = RULE_SETS["house"]
    card = ",".join(f"{box}={rules.possible_points(box)[0]}" for box in rules.boxes)
    assert "card is full" in cli("score", "34344", "--card", card).refusal()


def test_people_get_a_table_and_the_reason_for_a_joker(cli):
    assert cli("score", "44444", "--card", "yahtzee=50").out.splitlines() == [
        "Box    Points",
        "Fours      20",
        "",
        "The Yahtzee box is filled, so these must go in Fours. Yahtzee bonus: +100!",
    ]
