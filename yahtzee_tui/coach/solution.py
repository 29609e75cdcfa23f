"""A solved rule set."""

from dataclasses import dataclass

from yahtzee_tui.coach.rolls import Values
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import Card, RuleSet


@dataclass(frozen=True, eq=False)
class Solution:
    """For every state between turns, the points still to come under best play."""

    space: StateSpace
    values: Values

    @property
    def rules(self) -> RuleSet:
        return self.space.rules

    @property
    def expected(self) -> float:
        """The average score of best play."""
        return self.to_come(Card(self.rules))

    def to_come(self, card: Card) -> float:
        """The points that best play adds to `card` on average, bonuses not yet earned included."""
        return float(self.values[self.space.state_of(card)])
