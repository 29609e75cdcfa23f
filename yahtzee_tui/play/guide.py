"""The guided first game: four turns with set dice, one step at a time. Nothing is stored."""

from dataclasses import dataclass, replace

from yahtzee_tui.engine import Box, Dice, Game, Player, Roll, Setup
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.rules import HOUSE
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play import effects, intents
from yahtzee_tui.play.controller import Changed, Controller, Refused
from yahtzee_tui.play.view import View


@dataclass(frozen=True)
class Step:
    """It asks for one of three things: a roll that gives `faces`, a `hold`, or an entry in `box`.

    In `text`, {keys} stands for the keys of the dice to hold, and {letter} for that of the box.
    """

    text: str
    faces: Dice = ()
    hold: frozenset[int] = frozenset()
    box: Box | None = None


_ROLL, _ROLL_AGAIN = N_("Press Space to roll."), N_("No luck yet: roll once more.")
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
    Step(N_("A box is filled only once a game. Press Space to go on."), faces=(4, 2, 4, 6, 1)),
    Step(N_("Try for more fours: hold these with {keys}."), hold=frozenset({0, 2})),
    Step(_ROLL, faces=(4, 1, 4, 6, 2)),
    Step(_ROLL_AGAIN, faces=(4, 6, 4, 5, 6)),
    Step(N_("Chance takes any dice, and adds them up: press “{letter}” twice."), box="chance"),
    Step(N_("One more turn: press Space."), faces=(6, 2, 3, 6, 1)),
    Step(N_("Hold the sixes with {keys}."), hold=frozenset({0, 3})),
    Step(_ROLL, faces=(6, 4, 1, 6, 2)),
    Step(_ROLL_AGAIN, faces=(6, 5, 3, 6, 5)),
    Step(
        N_("Nothing fits well, and a zero costs least in Ones: press “{letter}” twice."),
        box="ones",
    ),
)
LAST_WORDS = N_("That is all: fill every box, and the highest total wins. Press Enter to finish.")


class _ViewWithoutTips(View):
    @property
    def tips_allowed(self) -> bool:
        return False


class Guide(Controller):
    """It takes only the move that the step asks for."""

    def __init__(self, name: str) -> None:
        super().__init__(_ViewWithoutTips(Record(Game.start(Setup(HOUSE, (Player(name),))))))
        self.steps_done = 0

    @property
    def step(self) -> Step | None:
        """None once the last is done."""
        return STEPS[self.steps_done] if self.steps_done < len(STEPS) else None

    def send(self, intent: intents.Intent) -> None:
        record = self._after(intent)
        if record is None:
            self._tell(Refused(_("Not just now.")))
            return
        if self.step and (not self.step.hold or record.draft.held == self.step.hold):
            self.steps_done += 1
        self._tell(Changed(self.view._replace(record=record)))

    def start(self) -> None:
        """There are no computer players to start, or to pause."""

    def pause(self) -> None:
        pass

    def _after(self, intent: intents.Intent) -> Record | None:
        record, step = self.view.record, self.step or Step(LAST_WORDS)
        match intent:
            case intents.RollDice() if step.faces:
                return replace(record, game=record.game.apply(Roll(record.draft.held, step.faces)))
            case intents.ToggleHold(position) if position in step.hold - record.draft.held:
                return effects.applied(record, intent)
            case intents.Enter(box) if box == step.box:
                return effects.applied(record, intent)
        return None
