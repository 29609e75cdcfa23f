"""An evening's games, added up."""

from dataclasses import dataclass, replace

from yahtzee_tui.engine.game import Game
from yahtzee_tui.engine.players import name_key

SERIES_LENGTHS = (3, 5, 7)


@dataclass(frozen=True)
class Tally:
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
        tallies = {name_key(tally.name): tally for tally in self.tallies}
        for seat in game.seats:
            name = seat.player.name
            before = tallies.get(name_key(name), Tally(name))
            wins = before.wins + (seat.player in game.winners)
            tallies[name_key(name)] = Tally(name, wins, before.points + seat.card.total)
        ranked = sorted(tallies.values(), key=_rank, reverse=True)
        return replace(self, games=self.games + 1, tallies=tuple(ranked))

    def renamed(self, old: str, new: str) -> "Series":
        tallies = (
            replace(tally, name=new) if name_key(tally.name) == name_key(old) else tally
            for tally in self.tallies
        )
        return replace(self, tallies=tuple(tallies))

    @property
    def winners(self) -> tuple[str, ...]:
        """None until the leader cannot be caught. After the last game, points settle a tie."""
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


def _rank(tally: Tally) -> tuple[int, int]:
    return tally.wins, tally.points
