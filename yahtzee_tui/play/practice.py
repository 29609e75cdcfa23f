"""Practice: a table with one set position after another, at which a move is an answer."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Choice, Game, Keep, Player, Position, Record, Setup
from yahtzee_tui.engine.dice import faces_at
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import LocalController
from yahtzee_tui.play.drills import Puzzle, is_right
from yahtzee_tui.play.live import Computers
from yahtzee_tui.play.table import Table, table_for


class Attempt(NamedTuple):
    choice: Choice
    losses: dict[Choice, float]
    """Of every move, best first."""

    @property
    def cost(self) -> float:
        return self.losses[self.choice]

    @property
    def best(self) -> Choice:
        return next(iter(self.losses)) if self.cost else self.choice


class Practice(LocalController):
    """No game is changed or stored. `answered` hears of each position, and if it was got right."""

    def __init__(
        self,
        solution: Solution,
        name: str,
        puzzles: Sequence[Puzzle],
        computers: Computers,
        answered: Callable[[Position, bool], None] | None = None,
    ) -> None:
        super().__init__(_table_at(name, puzzles[0].position), computers)
        self.solution, self.puzzles = solution, puzzles
        self.at = self.found = 0
        self.answer: Attempt | None = None
        self._name, self._answered = name, answered

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.at]

    @property
    def is_last(self) -> bool:
        return self.at + 1 == len(self.puzzles)

    def may(self, action: actions.Action) -> bool:
        return action != actions.SeeTip() and super().may(action)

    def send(self, action: actions.Action) -> None:
        if self.answer:
            return
        assert self.table.record
        match action:
            case actions.RollDice() if self.may(action):
                held = self.table.record.draft.held
                self._choose(Keep(faces_at(self.puzzle.position.dice, held)))
            case actions.Enter(box) if self.may(action):
                self._choose(box)
            case _:
                super().send(action)

    def go_on(self) -> None:
        self.at, self.answer = self.at + 1, None
        self.live.change(_table_at(self._name, self.puzzle.position))

    def _choose(self, choice: Choice) -> None:
        position = self.puzzle.position
        losses = {move.choice: move.loss for move in advise(self.solution, position)}
        self.answer = Attempt(choice, losses)
        self.found += is_right(self.answer.cost)
        self._show(self.table)
        if self._answered:
            self._answered(position, is_right(self.answer.cost))


def _table_at(name: str, position: Position) -> Table:
    rules = position.card.rules
    game = Game.start(Setup(rules, (Player(name),)))
    rolls = (0,) * (rules.rolls - position.rolls_left)
    seat = game.seats[0]._replace(card=position.card, dice=position.dice, rolls=rolls)
    return table_for(Record(dataclasses.replace(game, seats=(seat,))))
