"""The guided game: a table with set dice for four turns, which then plays on. Nothing is stored."""

import dataclasses
from typing import NamedTuple

from msgspec.structs import replace

from yahtzee_tui.engine import RULE_SETS, Box, Dice, Game, Player, Record, Roll, Setup
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import LocalController, Refused
from yahtzee_tui.play.live import Computers
from yahtzee_tui.play.table import table_for


class Step(NamedTuple):
    """It asks for a roll that gives `faces`, a `hold`, an entry in `box`, or else for a tip.

    In `text`, {keys} stands for the keys of the dice to hold, and {letter} for that of the box.
    """

    text: str
    faces: Dice = ()
    hold: frozenset[int] = frozenset()
    box: Box | None = None


STEPS = (
    Step(N_("Each turn begins with a roll of five dice: press Space."), faces=(5, 2, 5, 1, 5)),
    Step(N_("Hold the three fives: press {keys}, or click the dice."), hold=frozenset({0, 2, 4})),
    Step(
        N_("Held dice stay as they are, so press Space to roll the other two."),
        faces=(5, 3, 5, 5, 5),
    ),
    Step(N_("Another five: hold it too, with {keys}."), hold=frozenset({0, 2, 3, 4})),
    Step(N_("A turn has up to three rolls: press Space for the last."), faces=(5, 6, 5, 5, 5)),
    Step(
        N_("Each turn fills one box. For 20 in Fives, press “{letter}” twice, or click the row."),
        box="fives",
    ),
    Step(
        N_(
            "Reach {target} in Ones to Sixes, three dice in each, for a bonus of {bonus}. Now roll."
        ),
        faces=(3, 2, 5, 4, 6),
    ),
    Step(
        N_("Five in a row is a Large straight, so stop and take its 40: press “{letter}” twice."),
        box="large-straight",
    ),
    Step(N_("A box is filled only once a game. Press Space to go on."), faces=(3, 6, 3, 3, 1)),
    Step(N_("Hold the threes with {keys}."), hold=frozenset({0, 2, 3})),
    Step(N_("Press Space to roll."), faces=(3, 2, 3, 3, 2)),
    Step(
        N_("Three of one face and two of another are a Full house: press “{letter}” twice."),
        box="full-house",
    ),
    Step(N_("Press Space to roll."), faces=(4, 2, 4, 4, 1)),
    Step(N_("Not sure what to keep? Press t for a tip.")),
    Step(N_("The stars mark the best dice: hold them with {keys}."), hold=frozenset({0, 2, 3})),
    Step(N_("Press Space to roll."), faces=(4, 4, 4, 4, 4)),
    Step(N_("Five alike are a Yahtzee, worth 50: press “{letter}” twice."), box="yahtzee"),
)
GUIDED_TURNS = sum(step.box is not None for step in STEPS)
LAST_WORDS = N_(
    "Now play on, and fill every box. Chance takes any dice; if nothing fits, take a 0."
)


class Guide(LocalController):
    """While there are steps, it takes only the move that the next one asks for."""

    def __init__(self, name: str, computers: Computers) -> None:
        game = Game.start(Setup(RULE_SETS["house"], (Player(name),), fresh_seed()))
        super().__init__(table_for(Record(game)), computers)
        self.steps_done = 0

    @property
    def step(self) -> Step | None:
        """None once the last is done."""
        return STEPS[self.steps_done] if self.steps_done < len(STEPS) else None

    def may(self, action: actions.Action) -> bool:
        return self._fits(action) and super().may(action)

    def send(self, action: actions.Action) -> None:
        step, table = self.step, self.live.table
        assert table.record
        record, held = table.record, table.record.draft.held
        if not self._fits(action):
            self._tell(Refused(_("Not just now.")))
        elif step and step.faces:
            self.steps_done += 1
            game = record.game.apply(Roll(held, step.faces))
            self.live.change(replace(table, record=dataclasses.replace(record, game=game)))
        else:
            self.steps_done += bool(step and len(step.hold - held) <= 1)
            super().send(action)

    def _fits(self, action: actions.Action) -> bool:
        assert self.table.record
        if not (step := self.step):
            if isinstance(action, actions.Undo):
                return len(self.table.record.game.turns) > GUIDED_TURNS
            return isinstance(action, actions.TurnAction | actions.SeeReview)
        match action:
            case actions.RollDice():
                return bool(step.faces)
            case actions.ToggleHold(position):
                return position in step.hold - self.table.record.draft.held
            case actions.Enter(box):
                return box == step.box
        return action == actions.SeeTip() and not (step.faces or step.hold or step.box)
