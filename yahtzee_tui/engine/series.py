"""An evening's games, added up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from yahtzee_tui.engine.game import Game
from yahtzee_tui.engine.players import name_key

SERIES_LENGTHS = (3, 5, 7)


class Tally(NamedTuple):
    name: str
    wins: int = 0
    points: int = 0


@dataclass(frozen=True)
class Series:
    """The standing after some games. A shared win counts for each who shares it."""

    uid: str
    best_of: int | None = None
    """None for an evening with no set end."""
    games: int = 0
    tallies: tuple[Tally, ...] = ()
    """Most wins first, then most points."""

    def after(self, game: Game) -> "Series":
        """With `game` counted, if it has been played to its end."""
        if not game.finished or game.ended_early:
            return self
        results = (
            Tally(seat.player.name, int(seat.player in game.winners), seat.card.total)
            for seat in game.seats
        )
        return replace(self, games=self.games + 1, tallies=_added_up([*self.tallies, *results]))

    def renamed(self, old: str, new: str) -> "Series":
        """If `new` has a tally from earlier games, the two become one."""
        keys = {name_key(old), name_key(new)}
        tallies = (
            tally._replace(name=new) if name_key(tally.name) in keys else tally
            for tally in self.tallies
        )
        return replace(self, tallies=_added_up(tallies))

    def corrected(self, mistaken: "Series", right: "Series") -> "Series":
        """With the figures of `right`, if it has those of `mistaken`. It keeps its own names."""
        if self.games != right.games or self._figures != mistaken._figures:
            return self
        if {tally.name for tally in right.tallies} != {tally.name for tally in mistaken.tallies}:
            return self  # it was a name that was corrected, which holds for its own game only
        pairs = zip(mistaken.tallies, self.tallies, strict=True)
        names = {theirs.name: own.name for theirs, own in pairs}
        tallies = (each._replace(name=names[each.name]) for each in right.tallies)
        return replace(self, tallies=_added_up(tallies))

    @property
    def _figures(self) -> list[tuple[int, int]]:
        return [_rank(tally) for tally in self.tallies]

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody until the leader cannot be caught. After the last game, points settle a tie."""
        if self.best_of is None or not self.tallies:
            return ()
        leader, *others = self.tallies
        games_left = self.best_of - self.games
        if games_left > 0 and any(other.wins + games_left >= leader.wins for other in others):
            return ()
        return tuple(tally.name for tally in self.tallies if _rank(tally) == _rank(leader))

    @property
    def undecided(self) -> bool:
        return self.best_of is not None and not self.winners


def _added_up(tallies: Iterable[Tally]) -> tuple[Tally, ...]:
    """One for each player, under the latest spelling of the name; the leader first."""
    sums: dict[str, Tally] = {}
    for tally in tallies:
        key = name_key(tally.name)
        before = sums.get(key, Tally(tally.name))
        sums[key] = Tally(tally.name, before.wins + tally.wins, before.points + tally.points)
    return tuple(sorted(sums.values(), key=_rank, reverse=True))


def _rank(tally: Tally) -> tuple[int, int]:
    return tally.wins, tally.points
