"""An evening's games, added up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from yahtzee_tui.engine.game import Game

SERIES_LENGTHS = (3, 5, 7)


class Tally(NamedTuple):
    id: str
    """That of the player, whose name may change from game to game."""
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
        """With `game` counted, if it has a winner."""
        if not game.winners:
            return self
        tallies = added_up([*self.tallies, *tallies_of(game)])
        return replace(self, games=self.games + 1, tallies=tallies)

    def renamed(self, player_id: str, name: str) -> "Series":
        tallies = (
            each._replace(name=name) if each.id == player_id else each for each in self.tallies
        )
        return replace(self, tallies=tuple(tallies))

    def corrected(self, mistaken: "Series", right: "Series") -> "Series":
        """With the figures of `right`, if it has those of `mistaken`. It keeps its own names."""
        if self.games != right.games or self._figures != mistaken._figures:
            return self
        own = {theirs.id: own for theirs, own in zip(mistaken.tallies, self.tallies, strict=True)}
        tallies = (
            own.get(each.id, each)._replace(wins=each.wins, points=each.points)
            for each in right.tallies
        )
        return replace(self, tallies=tuple(tallies))

    @property
    def _figures(self) -> list[tuple[int, int]]:
        return [_rank(tally) for tally in self.tallies]

    @property
    def winners(self) -> tuple[Tally, ...]:
        """Nobody until the leader cannot be caught. After the last game, points settle a tie."""
        if self.best_of is None or not self.tallies:
            return ()
        leader, *others = self.tallies
        games_left = self.best_of - self.games
        if games_left > 0 and any(other.wins + games_left >= leader.wins for other in others):
            return ()
        return tuple(tally for tally in self.tallies if _rank(tally) == _rank(leader))

    @property
    def undecided(self) -> bool:
        return self.best_of is not None and not self.winners


def tallies_of(game: Game) -> tuple[Tally, ...]:
    """What this one game adds, seat by seat. Alone, there is nobody to beat."""
    rivals = len(game.players) > 1
    return tuple(
        Tally(player.id, player.name, int(rivals and player in game.winners), card.total)
        for player, card in zip(game.players, game.cards, strict=True)
    )


def added_up(tallies: Iterable[Tally]) -> tuple[Tally, ...]:
    """One for each player, under their latest name; the leader first."""
    sums: dict[str, Tally] = {}
    for tally in tallies:
        before = sums.get(tally.id, Tally(tally.id, tally.name))
        sums[tally.id] = tally._replace(
            wins=before.wins + tally.wins, points=before.points + tally.points
        )
    return tuple(sorted(sums.values(), key=_rank, reverse=True))


def _rank(tally: Tally) -> tuple[int, int]:
    return tally.wins, tally.points
