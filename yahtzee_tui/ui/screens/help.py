"""Help: the keys, the rules in force, and what the coach does."""

from collections.abc import Sequence

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.rule_words import five_alike_rules, how_it_scores, upper_bonus_rule
from yahtzee_tui.i18n.words import box_label, english_label, rules_name, rules_summary
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import TOP
from yahtzee_tui.ui.picture import Line, Picture, Span, cell_len, padded, wrapped
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.card_rows import box_letters
from yahtzee_tui.ui.widgets.controls import heading, tabs

_WIDEST_TEXT = 78
_GUTTER = 4


class HelpScreen(Page):
    """A tab for each topic; or all four at once, where they fit."""

    BINDINGS = bind(
        {
            "question_mark,f1": "back",
            "right,down,tab,pagedown,space": "turn(1)",
            "left,up,shift+tab,pageup": "turn(-1)",
        }
    )

    def __init__(self, rules: RuleSet) -> None:
        super().__init__(rules)
        self._topic = 0
        self._tabbed = True

    def top_line(self) -> list[Span]:
        return [Span(_("Help"), Ink.STRONG)]

    def hints(self) -> list[Hint]:
        turning = [Hint("←→", _("topics"), "turn(1)")] * self._tabbed
        return [*turning, Hint("esc", _("back"), "back"), self.last_hints()[-1]]

    def action_turn(self, step: int) -> None:
        self._topic = (self._topic + step) % len(_topics(self.rules, _WIDEST_TEXT))

    def action_topic(self, index: int) -> None:
        self._topic = index

    def paint(self, picture: Picture) -> None:
        width = min(_WIDEST_TEXT, (picture.width - _GUTTER) // 2 - 2)
        keys, rules, boxes, coach = (
            [heading(title, width), *lines, []]
            for title, lines in _topics(self.rules, width).items()
        )
        columns = (keys + coach, rules + boxes)
        self._tabbed = width < 60 or max(map(len, columns)) > picture.height - TOP
        if self._tabbed:
            topics = _topics(self.rules, _WIDEST_TEXT)
            lines = list(topics.values())[self._topic]
            x = (picture.width - _WIDEST_TEXT) // 2
            picture.put(x, TOP, tabs(list(topics), self._topic, "topic"), [], *lines)
        else:
            x = (picture.width - 2 * width - _GUTTER) // 2
            picture.put(x, TOP, *columns[0])
            picture.put(x + width + _GUTTER, TOP, *columns[1])


def _topics(rules: RuleSet, width: int) -> dict[str, list[Line]]:
    return {
        _("Keys"): _keys(rules, width),
        _("Rules"): _rules(rules, width),
        _("Boxes"): _boxes(rules, width),
        _("Coach"): _coach(width),
    }


def _keys(rules: RuleSet, width: int) -> list[Line]:
    keys = [
        (_("space") + ", r", _("Roll, or skip the computer players' turns")),
        ("1-5", _("Hold or release a die")),
        (box_letters(rules), _("Choose a box; the same letter enters it")),
        ("↑↓←→, enter", _("Choose a box, and enter it")),
        ("u", _("Undo the last entry, until a person rolls again")),
        ("t", _("A tip from the coach")),
        ("s", _("The full scorecard")),
        ("1-6, backspace", _("With real dice: type a face, erase one")),
        ("esc", _("Back, or to the menu; the game can be continued")),
        ("?, F1", _("This help")),
        ("q, ctrl+c", _("Quit; every move is saved")),
    ]
    mouse = _("With the mouse: click a die to hold it, Roll to roll, and a row to enter it.")
    in_force = f"{rules_name(rules)}. {rules_summary(rules)}"
    return [*_terms(keys, width, Ink.ACCENT), [], *_paragraphs([mouse, in_force], width)]


def _rules(rules: RuleSet, width: int) -> list[Line]:
    turn = _(
        "Roll up to three times, holding any dice between rolls. Then enter the dice in one "
        "open box, for 0 if they do not fit it. When the cards are full, the highest total wins."
    )
    lines = _paragraphs([turn, upper_bonus_rule(rules)], width)
    if rules.upper_bonus:
        lines += wrapped(_("▲ ahead, ▼ behind, ✓ earned, × out of reach."), width)
    return [*lines, [], *wrapped(" ".join(five_alike_rules(rules)), width)]


def _boxes(rules: RuleSet, width: int) -> list[Line]:
    """Players of any language often know the lower boxes by their English names."""
    terms = []
    for box in rules.boxes:
        label, english = box_label(rules, box), english_label(rules, box)
        both = box in rules.lower_boxes and label != english
        terms.append((f"{label} ({english})" if both else label, how_it_scores(rules, box)))
    return _terms(terms, width, Ink.STRONG)


def _coach(width: int) -> list[Line]:
    texts = [
        _(
            "The coach is exact. It maximises your expected score, not your chance of winning: "
            "when you are far behind, a riskier move may win more often."
        ),
        _(
            "A star marks the best move, and the others show the points that they give up. "
            "A player who has seen a tip is assisted, and stays out of the high scores."
        ),
        _(
            "After a game, the review splits your score into par (what best play averages), "
            "luck and mistakes. Your strength is par minus mistakes."
        ),
    ]
    return _paragraphs(texts, width)


def _terms(terms: Sequence[tuple[str, str]], width: int, ink: Ink) -> list[Line]:
    indent = max(cell_len(term) for term, _meaning in terms) + 2
    return [
        [Span(padded("" if number else term, indent), ink), *line]
        for term, meaning in terms
        for number, line in enumerate(wrapped(meaning, width - indent))
    ]


def _paragraphs(texts: Sequence[str], width: int) -> list[Line]:
    return [line for text in texts for line in ([], *wrapped(text, width))][1:]
