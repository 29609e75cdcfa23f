import os
import re
from pathlib import Path
from random import Random

import pytest

from tests.rule_sets import custom, random_rules
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, BadInput, Refusal
from yahtzee_tui.engine.rule_description import PACKAGED_FOLDER
from yahtzee_tui.i18n.catalogue import say, speaking
from yahtzee_tui.storage.rule_files import (
    RulesNameTaken,
    find_rules,
    list_rule_files,
    rules_folder,
    save_rules,
)

BOX = 'name = "A"\nbase = "classic"\n[[lower]]\n'
TEXT = """name = "Ζωή’s #1 rules"  # ours
base = "official"
yahtzee_bonus_needs_box = false

[points]
full-house = "all"
"""
RULES = custom(
    "official", "Ζωή’s #1 rules", yahtzee_bonus_needs_box=False, points={"full-house": "all"}
)


def write(name, content=TEXT):
    path = rules_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(wanted):
    with pytest.raises(BadInput) as caught:
        find_rules(wanted)
    text = say(caught.value)
    with speaking("el"):
        assert say(caught.value) != text
    assert text.isprintable()
    return text


@pytest.mark.parametrize(
    "content",
    [
        *(("\ufeff" + TEXT).encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        re.sub('"(.*)"', r"“\1”", TEXT),
        re.sub('"(.*)"', r"‘\1’", TEXT),
        re.sub('"(.*)"', r"«\1»", TEXT),
        re.sub('"(.*)"', r'"\1”', TEXT),
        TEXT.replace(" = ", "\u00a0=\u00a0"),
        TEXT.replace("name", "Name").replace("false", "False").replace("official", "Official"),
        TEXT.replace("[points]", "[POINTS]").replace('full-house = "all"', 'Full-House = "ALL"'),
    ],
    ids=lambda _content: "",
)
def test_a_file_reads_the_same_however_an_editor_saved_it(content):
    assert find_rules(write("a.toml", content)) == RULES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "need a name"),
        ("name = 7", "need a name"),
        (f'name = "{"x" * 61}"', "1 to 60 characters"),
        ('nmae = "A"', "no key “nmae”. Did you mean name?"),
        ("uper_bonus = 5", "Did you mean upper_bonus?"),
        ("colour = 5", "Choose from name, base, rolls"),
        ("poker_dice = 1", "Choose from"),
        ('[points]\norder = "down"', "move it above [points]"),
        ("rolls = 6", "rolls takes a whole number from 1 to 5, not 6."),
        ('order = "sideways"', 'order takes "free", "down", "up" or "upper-first"'),
        ('[lower]\nkey = "chance"', "a line that says [[lower]]"),
        ("lower = []", "1 to 9 [[lower]] boxes, not 0"),
        ("[[lower]]\n" * 10, "1 to 9 [[lower]] boxes, not 10"),
        (BOX, "Lower box 1 needs a key"),
        (BOX + 'key = "my box"', "a-z, 0-9 and hyphens"),
        (BOX + 'key = "ones"', "Two boxes have the key ones"),
        (BOX + 'key = "chance"\n[[lower]]\nkey = "Chance"', "Two boxes have the key chance"),
        (BOX + 'key = "odds"', "The box odds needs a label"),
        (BOX + 'key = "chance"\nlabel = 5', "The box chance needs a label"),
        (BOX + 'key = "chance"\nalike = [3, 3]', "No five dice fit the box chance"),
        (BOX + 'key = "full-house"\nfaces = ["135"]', 'alike = [3, 2] or faces = ["135"]'),
        (BOX + 'key = "chance"\nalike = 3', "lower.chance.alike takes up to five sizes"),
        (BOX + 'key = "chance"\nalike = [true]', "lower.chance.alike takes"),
        (BOX + 'key = "chance"\nfaces = [135]', 'such as ["135", "246"], not [135]'),
        (BOX + 'key = "chance"\nfaces = ["17"]', "lower.chance.faces takes"),
        (BOX + 'key = "chance"\nplus = -1', "lower.chance.plus takes a whole number from 0"),
        (BOX + 'key = "chance"\nserve = 5', "Did you mean served?"),
        (BOX + 'key = "chance"\nrolls = 4', "move it above [[lower]]"),
        ('[[lower]]\nkey = "chance"', 'needs a box with key = "yahtzee"'),
        ('[[lower]]\nkey = "yahtzee"\nalike = [4]', "alike = [5]"),
        ('"\\u001b[2J" = 5', "no key “[2j”"),
        ("upper_bonus = 201", "upper_bonus takes a whole number from 0 to 200, not 201."),
        ("upper_bonus = true", "not true"),
        ("upper_bonus = 35.0", "not 35.0"),
        ('upper_bonus = "35"', 'not "35". Leave out the quotes.'),
        ("upper_bonus = 2026-01-01", "upper_bonus takes"),
        ("upper_bonus = 0x" + "f" * 9000, "upper_bonus takes"),
        ("upper_bonus = " + "9" * 9000, "Line 1 (upper_bonus = 999"),
        ("upper_bonus = " + "[" * 9000, "Line 1"),
        ("yahtzee_bonus_needs_box = 1", "takes true or false"),
        ("yahtzee_bonus_limit = 0", 'from 1 to 5 or "none"'),
        ('joker = "forcd"', "Did you mean forced?"),
        ('base = "oficial"', "Did you mean official?"),
        ("joker = 1\nJoker = 2", "joker is given twice"),
        ("joker = 1\njoker = 2", "Line 2 (joker = 2) repeats a key"),
        ("\njoker = none", "Line 2 (joker = none) is not TOML"),
        ("points = 5", "write [points]"),
        ("chance = 5", "below a line that says [points]"),
        ('[points]\njoker = "none"', "move it above [points]"),
        ("[points]\nones = 5", "ones is not a lower box"),
        ("[points]\none-pair = 5", "Choose from three-of-a-kind"),
        ("[points]\nfull_house = 5", "Did you mean full-house?"),
        ("[points]\nchance = 0", 'points.chance takes a whole number from 1 to 200, "all" or'),
        ('name = "Ζωή"'.encode("cp1253"), "save it as UTF-8"),
        (r"{\rtf1\ansi name = A}", "save it as plain text"),
        (TEXT + "#" * 65536, "over 64 KB"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_file_gets_one_line_with_the_file_and_the_fix(content, words):
    path = write("bad.toml", content)
    assert refusal("bad").startswith(f"{path}: ")
    assert words in refusal(path)


def test_what_is_no_file_is_refused(tmp_path):
    assert "no such file" in refusal("missing.toml")
    assert "is a folder" in refusal(tmp_path)
    with pytest.raises(BadInput):
        find_rules("a\0b.toml")
    assert all("no rule set" in refusal(text) for text in ("", "x/" * 9000, "~nobody-here"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    assert "pipe.toml" in refusal(tmp_path / "pipe.toml")


@pytest.mark.parametrize("file", ["Sunday.toml", "sunday.TOML", "sunday.toml.txt"])
def test_rules_are_found_by_path_by_file_name_and_by_their_own(file):
    path = write(file)
    for wanted in (path, str(path), " SUNDAY ", "sunday.toml", "ΖΩΗ’S #1 RULES", RULES.key):
        assert find_rules(wanted) == RULES
    assert path.name[:6] in refusal("monday")


def test_a_built_in_key_wins_over_a_file_of_that_name():
    write("house.toml")
    assert find_rules("House") is RULE_SETS["house"]
    assert find_rules("custom:house") == RULES


def test_a_name_that_two_different_rule_sets_have_is_not_guessed_at():
    write("a.toml")
    write("b.toml", TEXT + "chance = 9")
    with pytest.raises(BadInput, match="Several rule sets"):
        find_rules(RULES.key)


def test_a_bad_file_hides_no_good_one():
    bad, good = write("a.toml", "?"), write("b.toml")
    write("._b.toml", "what macOS leaves on a memory stick")
    rule_sets, bad_files = list_rule_files()
    assert rule_sets == {good: RULES}
    assert [say(fault).partition(": ")[0] for fault in bad_files] == [str(bad)]


def test_any_name_gets_a_safe_file_of_its_own():
    names = ["../up", "up", "a/b\\c", '"[/]"', "?", "CON", "house", "小明" * 30, "x.toml", "🎲"]
    files = [save_rules(custom(name=name)) for name in names]
    assert sorted(files) == sorted(rules_folder().iterdir())
    assert all(re.fullmatch(r"[\w-]+\.toml", file.name) for file in files)
    assert not {"con", "house"} & {file.stem for file in files}
    assert [find_rules(f"custom:{name}").name for name in names] == names


def test_other_rules_of_the_same_name_are_overwritten_only_when_asked():
    path, changed = write("mine.toml"), custom(name=RULES.name.upper())
    assert save_rules(RULES) == path
    with pytest.raises(RulesNameTaken):
        save_rules(changed)
    assert path.read_text(encoding="utf-8") == TEXT
    assert find_rules(save_rules(changed, overwrite=True)) == changed == find_rules(path)


def test_saving_spares_a_bad_file_of_that_name():
    path = write("Ours.toml", "half finished")
    assert save_rules(custom()).name == "ours-2.toml"
    assert path.read_text() == "half finished"


def test_a_folder_that_cannot_be_made_is_reported(home):
    home.write_text("a file in the folder's place")
    with pytest.raises(Refusal, match="Cannot write"):
        save_rules(RULES)


def test_curly_quotes_are_read_in_lists_and_left_within_a_text():
    text = BOX + "key = “odds”\nlabel = “Kids’ #1, True”\nfaces = [“135”, ‘246’]  # “both”"
    box = find_rules(write("a.toml", text)).patterns["odds"]
    assert (box.label, box.faces) == ("Kids’ #1, True", ((1, 3, 5), (2, 4, 6)))


def test_any_rules_come_back_from_their_file():
    for seed in range(30):
        rules = random_rules(Random(seed), boxes=seed % 10 or None)
        assert find_rules(save_rules(rules, overwrite=True)) == rules


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_built_in_is_an_ordinary_rule_file(key):
    assert find_rules(PACKAGED_FOLDER / f"{key}.toml").fingerprint == key


def test_an_example_is_tried_last():
    for wanted in ("forced-yatzy", "Forced Yatzy", "custom:Forced Yatzy"):
        assert find_rules(wanted) is EXAMPLES["forced-yatzy"]
    write("kniffel.toml")
    assert find_rules("kniffel") == RULES


def test_the_examples_in_the_docs_read():
    docs = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", docs, re.DOTALL)
    assert {find_rules(write("a.toml", text)).base for text in examples} == {"classic"}
