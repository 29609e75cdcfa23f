"""The printable scorecard: one self-contained HTML file, in black and white."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from yahtzee_tui.engine import DEFAULT_RULES, UPPER_FACE, YAHTZEE, Card, Game, Order, RuleSet, Seat
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.paths import write_atomically
from yahtzee_tui.views import rule_words
from yahtzee_tui.views.card import Row, cell, rows_of
from yahtzee_tui.views.lessons import Lessons
from yahtzee_tui.views.words import box_label, outcome_text, round_text, rules_name

# The page must fit both the width of A4 and the height of Letter: 186 by 255 mm within margins.
_STYLE = """
@page { margin: 12mm }
* { box-sizing: border-box; margin: 0 }
html { background: #fff; color: #000; font: 10pt/1.15 "Helvetica Neue", Arial, sans-serif }
body { margin: auto; max-width: 186mm }
main { display: flex; flex-direction: column; gap: 3mm; min-height: 250mm }
@media screen { html { padding: 12mm } }
header { align-items: flex-end; display: flex; gap: 8mm; justify-content: space-between }
h1 { align-items: last baseline; display: flex; flex: none; font-size: 26pt;
  letter-spacing: -0.02em; line-height: 1; max-width: 120mm }
h1.long { font-size: 14pt; overflow-wrap: anywhere }
h1 small { font-size: 11pt; font-weight: normal; letter-spacing: 0; margin-left: 4mm;
  overflow-wrap: anywhere; unicode-bidi: isolate }
header p { font-size: 9pt; max-height: 11mm; overflow: hidden; text-align: right }
.line { border-bottom: 0.5pt solid; display: inline-block; width: 42mm }
table { border: 1.5pt solid; border-collapse: collapse; flex: 1; table-layout: fixed; width: 100% }
col { width: 73mm }
th, td { border: 0.5pt solid; height: 8mm; padding: 0 0.5mm }
td { font-size: 13pt; text-align: center }
thead th { height: 13mm }
thead bdi { display: block; max-height: 16mm; overflow: hidden; overflow-wrap: anywhere }
thead small { display: block; font-size: 7pt; font-weight: normal }
thead .long { font-size: 7pt }
thead th:first-child, tbody th { padding: 0 2mm; text-align: left }
tbody, .box + .sum, .sum + .box, .total { border-top: 1.5pt solid }
tbody th div { align-items: center; display: flex; gap: 0.5mm }
tbody th span { flex: 1; overflow-wrap: anywhere }
tbody .long { font-size: 7.5pt; line-height: 1 }
tbody th small { display: block; font-size: 7.5pt; font-weight: normal }
.sum th, .tally th, .total th { text-align: right }
.sum td, .total td { font-weight: bold }
.tally td { font-size: 9pt; font-style: italic }
.total th, .total td { font-size: 15pt; height: 11mm }
svg { flex: none; overflow: visible; width: 4.4mm }
rect { fill: none; stroke: #000; stroke-width: 0.8 }
footer { columns: 2; column-gap: 6mm; font-size: 7.5pt; line-height: 1.25 }
footer p { break-inside: avoid; margin-bottom: 1mm }
article { break-before: page; font-size: 9pt; line-height: 1.3; overflow-wrap: anywhere;
  padding-top: 4mm }
article h2 { font-size: 20pt; margin-bottom: 2mm }
li { break-inside: avoid; margin-top: 3mm }
li b { display: block; font-size: 10pt }
"""

_LETTERS_ACROSS = 48  # how many fit over all the players' columns at full size
_PIPS = "4", "26", "246", "0268", "02468", "023568"  # by face, on a grid of three by three


def write_sheet(
    path: Path,
    rules: RuleSet,
    game: Game | None = None,
    lessons: Lessons | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Raises FileExistsError unless told to overwrite, and OSError for any other fault."""
    content = sheet_html(rules, game, lessons).encode()
    if overwrite and path.is_file():
        write_atomically(path.resolve(), content)  # a failure must not cost the old page
        return
    file = path.open("wb" if overwrite else "xb")
    try:
        with file:
            file.write(content)
    except OSError:
        if not overwrite:
            path.unlink(missing_ok=True)  # half a page would stand in the way of the next try
        raise


def sheet_html(rules: RuleSet, game: Game | None = None, lessons: Lessons | None = None) -> str:
    """A blank card for six, or that of `game` so far. Any `lessons` make a second page."""
    heads = ["<th></th>"] * MAX_PLAYERS
    if game:
        heads = [_name_html(seat, len(game.seats)) for seat in game.seats]
    rows = "\n".join(_rows_html(rules, game.cards if game else (Card(rules),) * MAX_PLAYERS))
    notes = "".join(f"<p>{escape(note)}</p>" for note in _notes(rules))
    title, player = escape(_("Scorecard")), escape(_("Player"))
    return f"""<!DOCTYPE html>
<html lang="{current_language()}">
<head>
<meta charset="utf-8">
<title>{title}: {escape(rules_name(rules))}</title>
<style>{_STYLE}</style>
</head>
<body>
<main>
<header>
{_heading_html(rules)}
<p>{_status_html(game)}</p>
</header>
<table>
<colgroup><col></colgroup>
<thead><tr><th scope="row">{player}</th>{"".join(heads)}</tr></thead>
<tbody>{rows}</tbody>
</table>
<footer>{notes}</footer>
</main>
{_lessons_html(lessons) if lessons and lessons.rules else ""}
</body>
</html>
"""


def _if_long(text: str, letters: int = 22) -> str:
    """The attribute that sets a text small, if it has more than so many letters."""
    return ' class="long"' if len(text) > letters else ""


def _heading_html(rules: RuleSet) -> str:
    """The game, if its box for five alike tells it, and the name of the rules."""
    name = rules_name(rules)
    known = YAHTZEE in rules.boxes and not rules.patterns[YAHTZEE].label
    title = box_label(rules, YAHTZEE) if known else name
    small = f" <small>{escape(name)}</small>" if name != title else ""
    return f"<h1{_if_long(title)}>{escape(title)}{small}</h1>"


def _lessons_html(lessons: Lessons) -> str:
    items = "\n".join(
        f"<li><b>{escape(each.rule)}</b>{escape(each.example)} <i>{escape(each.worth)}</i></li>"
        for each in lessons.rules
    )
    head = f"<h2>{escape(lessons.title)}</h2><p>{escape(lessons.note)}</p>"
    return f"<article>{head}<ol>\n{items}\n</ol></article>"


def _notes(rules: RuleSet) -> list[str]:
    """What the rows do not tell, and a player would not take for granted."""
    notes = [] if rules.rolls == DEFAULT_RULES.rolls else [rule_words.rolls_rule(rules)]
    notes += [] if rules.order is Order.FREE else [rule_words.order_rule(rules)]
    return notes + rule_words.five_alike_rules(rules)


def _status_html(game: Game | None) -> str:
    if game is None:
        return escape(_("Date")) + ' <span class="line"></span>'
    return escape(outcome_text(game) if game.finished else round_text(game))


def _name_html(seat: Seat, columns: int) -> str:
    name, style = seat.player.name, _if_long(seat.player.name, _LETTERS_ACROSS // columns)
    note = _("partly played by the computer") if seat.helped else ""
    note = _("left the game") if seat.dropped else note
    return f'<th scope="col"><bdi{style}>{escape(name)}</bdi><small>{escape(note)}</small></th>'


def _rows_html(rules: RuleSet, cards: tuple[Card, ...]) -> Iterator[str]:
    """The board's rows without the pace, and with what only paper needs."""

    def html(row: Row, values: Iterable[object], style: str = "sum") -> str:
        dice = ""
        if box := row.box:
            example = [UPPER_FACE[box]] if row.upper else rule_words.example_dice(rules, box)
            dice = "".join(map(_die_svg, example))
        shown = (value if card.filled else "" for card, value in zip(cards, values, strict=True))
        label = f"<span{_if_long(row.label)}>{escape(row.label)}</span>"
        head = f'<th scope="row"><div>{label}{dice}</div><small>{escape(row.how)}</small></th>'
        return f'<tr class="{style}">{head}{"".join(f"<td>{each}</td>" for each in shown)}</tr>'

    for row in rows_of(rules, head_starts=any(card.head_start for card in cards)):
        if row.kind != "pace":
            style = row.kind if row.kind in ("box", "total") else "sum"
            yield html(row, (cell(card, row).text for card in cards), style)
        if row.box == rules.boxes[-1]:
            yield html(Row("total", _("Lower sum")), (card.lower_sum for card in cards))
            if rules.counts_yahtzees:
                tally = Row("total", _("Yahtzees made"), _("Keep a tally; it is not added in"))
                yield html(tally, (card.yahtzees for card in cards), "tally")


def _die_svg(face: int) -> str:
    pips = "".join(
        f'<circle cx="{4 + 3 * (pip % 3)}" cy="{4 + 3 * (pip // 3)}" r="1.2"/>'
        for pip in map(int, _PIPS[face - 1])
    )
    outline = '<rect x="0.5" y="0.5" width="13" height="13" rx="2.5"/>'
    return f'<svg viewBox="0 0 14 14" aria-hidden="true">{outline}{pips}</svg>'
