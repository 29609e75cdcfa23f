"""What the board and "try again" share: dice to hold, and a card on which to choose a box."""

from string import ascii_lowercase

from textual.geometry import Region

from yahtzee_tui.engine import UPPER_BOXES, Box, Position
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.engine.errors import NoSuchBox
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import Layout
from yahtzee_tui.ui.picture import Line, Picture, Span, width_of
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.dice import Tray
from yahtzee_tui.ui.widgets.dice_controls import CONTROLS_WIDTH

_LEAST_NOTES = 4


class PlayArea(Page):
    PAINTS_NOTICE = True
    BINDINGS = bind(
        {
            "space,r": "roll",
            "enter": "enter_chosen",
            "down": "next_box(1)",
            "up": "next_box(-1)",
            "left,right": "other_section",
            **{str(number): f"number({number})" for number in FACES},
            **{key: f"letter({index})" for index, key in enumerate(ascii_lowercase[: len(Box)])},
        }
    )

    cursor: Box | None = None

    def position(self) -> Position:
        """What the player is to decide on. Raises IllegalMove if there is nothing."""
        raise NotImplementedError

    def action_die(self, position: int) -> None:
        raise NotImplementedError

    def action_enter(self, box: str) -> None:
        raise NotImplementedError

    def action_number(self, number: int) -> None:
        if number <= DICE_COUNT:
            self.action_die(number - 1)

    def action_letter(self, index: int) -> None:
        position = self.position()
        if index >= len(self.rules.boxes):
            raise NoSuchBox
        box, chosen, self.cursor = self.rules.boxes[index], self.cursor, None
        position.card.points_in(box, position.dice)
        if box == chosen:
            self.action_enter(box)
        else:
            self.cursor = box

    def action_enter_chosen(self) -> None:
        self.position()
        if self.cursor:
            self.action_enter(self.cursor)
        else:
            self.notice = Span(_("Choose a box first, by its letter or with the arrows."), Ink.BAD)

    def action_next_box(self, step: int) -> None:
        legal = self._legal_boxes()
        at = legal.index(self.cursor) + step if self.cursor in legal else min(step, 0)
        self.cursor = legal[at % len(legal)]

    def action_other_section(self) -> None:
        legal = self._legal_boxes()
        start = self.cursor or UPPER_BOXES[0]
        across = [box for box in legal if (box in UPPER_BOXES) != (start in UPPER_BOXES)]
        self.cursor = min(across or legal, key=lambda box: abs(self._row(box) - self._row(start)))

    def dialog_region(self) -> Region:
        layout = self.arrangement()
        return layout.panel.translate((0, layout.die_size.height + 2 * layout.side_by_side))

    def put_dice(
        self, picture: Picture, layout: Layout, tray: Tray, controls: list[Line]
    ) -> Region:
        """Draws the dice with their `controls`, and gives the room that is left for notes."""
        panel = layout.panel
        dice = tray.lines(layout.die_size, self.app.look.solid)
        picture.put(panel.x, panel.y, *dice)
        if not layout.side_by_side:
            picture.put(
                min(panel.right - CONTROLS_WIDTH, panel.x + width_of(dice[0]) + 6),
                panel.y + len(dice) // 2 - 2,
                *controls,
            )
            return panel.shrink((len(dice) + (panel.height > len(dice) + _LEAST_NOTES), 0, 0, 0))
        x = panel.x + (panel.width - CONTROLS_WIDTH) // 2
        picture.put(x, panel.y + len(dice) + 1, *controls)
        return panel.shrink((len(dice) + 7, 0, 0, 0))

    def _legal_boxes(self) -> list[Box]:
        position = self.position()
        return list(position.card.legal_points(position.dice))

    def _row(self, box: Box) -> int:
        return (UPPER_BOXES if box in UPPER_BOXES else self.rules.lower_boxes).index(box)
