import re
from html.parser import HTMLParser

import pytest

from tests.games import finished_game, new_game, played
from tests.rule_sets import custom
from tests.storage.mishaps import contents, no_room
from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS, Level, Player
from yahtzee_tui.engine.moves import End, Leave
from yahtzee_tui.views.lessons import Lesson, Lessons
from yahtzee_tui.views.rule_words import how_it_scores
from yahtzee_tui.views.sheet import sheet_html, write_sheet
from yahtzee_tui.views.words import box_label

PACKAGED = {**RULE_SETS, **EXAMPLES}
every_rule_set = pytest.mark.parametrize("rules", PACKAGED.values(), ids=PACKAGED)


class Page(HTMLParser):
    """The tags of a page, and the rows of its table by their label: each a hint, and cells."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._rows, self._cell = set(), [], []
        self.feed(html)
        self.hints = {label: "".join(hint) for (label, *hint), *_cells in self._rows}
        self.cells = {head[0]: ["".join(cell) for cell in cells] for head, *cells in self._rows}

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self._rows.append([])
        elif tag in ("th", "td"):
            self._rows[-1].append(self._cell)

    def handle_endtag(self, tag):
        if tag in ("th", "td", "colgroup"):
            self._cell = []

    def handle_data(self, data):
        if data.strip():
            self._cell.append(data)


@every_rule_set
def test_a_blank_card_has_six_empty_columns_and_says_how_each_box_scores(rules):
    page = Page(sheet_html(rules))
    assert all(cells == [""] * 6 for cells in page.cells.values())
    boxes = {box_label(rules, box): how_it_scores(rules, box) for box in rules.boxes}
    assert [row for row in page.hints.items() if row[0] in boxes] == list(boxes.items())
    assert (f"Bonus {rules.upper_bonus}" in page.cells) == bool(rules.upper_bonus)
    assert (box_label(rules, "yahtzee") + " bonus" in page.cells) == bool(rules.yahtzee_bonus)
    assert ("Yahtzees made" in page.cells) == (rules.key == "house")


@every_rule_set
def test_a_finished_card_adds_up(rules):
    game = finished_game(rules, "Ann,Bob,Cy")
    cells = Page(sheet_html(rules, game)).cells
    upper = "Upper sum", f"Towards {rules.upper_target}", f"Bonus {rules.upper_bonus}"
    sums = (*upper, "Lower sum", "Yahtzee bonus")
    for seat, card in enumerate(game.cards):
        assert {box: int(cells[box_label(rules, box)][seat]) for box in rules.boxes} == card.filled
        parts = [int(cells[label][seat] or 0) for label in sums if label in cells]
        assert sum(parts) == int(cells["Total"][seat]) == card.total


def test_an_unfinished_card_leaves_open_what_is_not_settled():
    game = played(new_game(players="Ann,Bob"), turns=1)
    html, turn = sheet_html(game.rules, game), game.turns[0]
    cells = Page(html).cells
    assert cells[box_label(game.rules, turn.box)] == cells["Total"] == [str(turn.points), ""]
    assert cells["Yahtzee"] == cells["Bonus 35"] == cells["Yahtzee bonus"] == ["", ""]
    assert "Round 1/13" in html


@pytest.mark.parametrize("name", ["<script>x</script>", '"><img src=x>', "&amp;", "{name}", "小明"])
def test_a_name_stays_text(name):
    game = finished_game(players=[name])  # and so the winner, who is named above the table too
    page = Page(sheet_html(game.rules, game))
    assert page.cells["Player"] == [name]
    assert page.tags == Page(sheet_html(game.rules, finished_game())).tags


def test_the_card_follows_a_users_rules_and_their_name_stays_text():
    keys = {"upper_bonus": 20, "upper_target": 70, "yahtzee_bonus": 7, "points": {"yahtzee": 90}}
    html = sheet_html(custom("official", "<b>Ours", **keys))
    page = Page(html)
    assert page.hints["Bonus 20"] == "For 70 or more"
    assert page.hints["Yahtzee bonus"] == "7 each"
    assert "&lt;b&gt;Ours" in html
    assert "b" not in page.tags


def test_the_card_tells_unusual_turns_and_a_label_stays_text():
    rules = custom("classic", rolls=4, order="up", lower=[{"key": "own", "label": "<b>Own"}])
    html = sheet_html(rules)
    assert "Roll up to 4 times" in html
    assert "from bottom to top" in html
    assert "<b>Own" in Page(html).cells
    assert "Yahtzee" not in html


def test_rules_of_thumb_make_a_second_page_if_there_are_any():
    lesson = Lesson("Spare <b>Own", "An example.", "Saves 2.")
    html = sheet_html(DEFAULT_RULES, None, Lessons("Thumb", "Measured.", (lesson,)))
    assert html.index("</main>") < html.index("Spare &lt;b&gt;Own")
    assert sheet_html(DEFAULT_RULES, None, Lessons("Thumb", "", ())) == sheet_html(DEFAULT_RULES)


def test_a_head_start_has_a_row_so_that_the_card_adds_up():
    game = played(new_game(players=[Player("Ann", head_start=30), "Bob"]), turns=2)
    assert Page(sheet_html(game.rules, game)).cells["Head start"] == ["30", ""]


def test_the_card_tells_who_left_and_for_whom_the_computer_played():
    game = new_game(players="Ann,Bob,Cy").apply(Leave(1)).apply(Leave(2, Level.EASY))
    heads = Page(sheet_html(game.rules, played(game))).cells["Player"]
    assert heads == ["Ann", "Bobleft the game", "Cypartly played by the computer"]


def test_the_card_of_a_game_ended_early_names_no_winner():
    game = played(new_game(players="Ann,Bob"), turns=3).apply(End())
    assert "ended early, with no winner" in sheet_html(game.rules, game)


def test_the_page_needs_no_other_file_and_no_colour():
    html = sheet_html(DEFAULT_RULES)
    assert not re.search(r"src=|href=|url\(|@import|<script", html)
    assert set(re.findall(r"#\w+", html)) == {"#000", "#fff"}


def test_a_file_is_overwritten_only_when_asked(tmp_path):
    path = tmp_path / "card.html"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        write_sheet(path, DEFAULT_RULES)
    assert path.read_text() == "mine"
    write_sheet(path, DEFAULT_RULES, overwrite=True)
    assert path.read_text(encoding="utf-8") == sheet_html(DEFAULT_RULES)


@pytest.mark.parametrize("before", [{}, {"card.html": b"mine"}], ids=["new", "overwritten"])
def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, before):
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(OSError, match="too large"), no_room():
        write_sheet(tmp_path / "card.html", DEFAULT_RULES, overwrite=bool(before))
    assert contents(tmp_path) == before
