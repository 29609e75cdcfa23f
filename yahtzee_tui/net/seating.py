"""What each request does at a shared table: to its seats, its lobby and its game."""

from contextlib import suppress
from dataclasses import replace

from yahtzee_tui.engine import BadInput, ComeBack, IllegalMove, Join, Leave, Level, Player
from yahtzee_tui.engine.dice import secret_seed
from yahtzee_tui.engine.players import MAX_PLAYERS, checked_name, name_key, seated
from yahtzee_tui.engine.record import Record
from yahtzee_tui.net import protocol
from yahtzee_tui.net.limits import RuleFiles
from yahtzee_tui.net.roster import Member, Roster
from yahtzee_tui.net.transcript import Transcriber
from yahtzee_tui.play import intents
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.play.games import new_record
from yahtzee_tui.play.names import with_default_names
from yahtzee_tui.play.roles import Role
from yahtzee_tui.play.table import Table
from yahtzee_tui.storage.errors import NoSuchGame
from yahtzee_tui.storage.games import SavedGame

_HOUSE = Role(host=True)
_MOST_MOVES = 1000  # a full table makes 360 at most; only leaving and coming back has no end


class NotBegun(Exception):
    """The table is still in its lobby."""


class AlreadyBegun(Exception):
    """The lobby has closed."""


class TooManyRuleSets(Exception):
    """The server will not solve yet another."""


class _SavedWithRoom:
    """A room stores its game and its people in one write, so the table itself stores nothing."""

    def save(self, record: Record, revision: int) -> SavedGame:
        return SavedGame(0, revision + 1, record)

    def load(self, game_id: int) -> SavedGame:
        raise NoSuchGame(game_id)


class Seating:
    """A roster and, once the lobby has closed, the table that it plays at."""

    def __init__(
        self, roster: Roster, record: Record | None, computers: Computers, rule_files: RuleFiles
    ) -> None:
        """Raises TooManyRuleSets."""
        self.roster = roster
        self._computers = computers
        self._rule_files = rule_files
        self.table = self._table_for(record) if record else None

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.record.game.players if self.table else tuple(self.roster.players)

    def seat_named(self, name: str) -> int | None:
        keys = [name_key(player.name) for player in self.players]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def seat_of(self, member: Member) -> int | None:
        names = [player.name for player in self.players]
        return names.index(member.name) if member.seated and member.name in names else None

    @property
    def watchers(self) -> list[Member]:
        return [member for member in self.roster.members if self.seat_of(member) is None]

    def has_seat_for(self, watcher: Member) -> bool:
        """A free one, the one that they left, or one in the next game."""
        is_over = bool(self.table and self.table.record.game.finished)
        has_room = len(self.players) < MAX_PLAYERS or self.seat_named(watcher.name) is not None
        return not watcher.seated and (has_room or is_over)

    def free_name(self, text: str) -> str:
        """Raises BadInput. A removed player's name is free, so that a new phone can take over."""
        name = checked_name(text)
        seat = self.seat_named(name)
        if self.roster.named(name) or (seat is not None and self.players[seat].bot):
            raise BadInput("A name cannot be empty.")
        return name if seat is None else self.players[seat].name

    def default_name(self, bot: Level | None) -> str:
        watchers = [Player(member.name) for member in self.watchers]
        return with_default_names([*self.players, *watchers, Player("", bot)])[-1].name

    def seat_computer(self, player: Player) -> None:
        self._add(Player(self.free_name(player.name or self.default_name(player.bot)), player.bot))

    def welcome(self, member: Member, is_new: bool) -> None:
        """Newcomers to a lobby sit down while there is room. A stand-in gives way."""
        if self.table:
            self._relieve_stand_in(self.table, member)
        elif is_new and len(self.players) < MAX_PLAYERS:
            self._seat_watcher(member.name)

    def carry_out(self, request: protocol.Request, member: Member, role: Role) -> None:
        """Raises IllegalMove, BadInput, NotBegun, AlreadyBegun or TooManyRuleSets."""
        match request:
            case protocol.Remove(name):
                if not (role.host or self.roster.named(name) is member):
                    raise IllegalMove("That is up to the host, or to the player concerned.")
                self._remove(name)
            case Join(player):
                _require_host(role)
                if player.bot:
                    self.seat_computer(player)
                else:
                    self._seat_watcher(player.name)
            case protocol.Start() | protocol.ChooseRules() | protocol.ChooseSeries():
                _require_host(role)
                self._settle(request)
            case intents.Rename(seat, name):
                self._rename(seat, name, role)
            case _ if not self.table:
                raise NotBegun
            case Leave() if len(self.table.record.game.moves) >= _MOST_MOVES:
                raise IllegalMove("That is up to the host, or to the player concerned.")
            case ComeBack(seat):
                self.table.act(request, role)
                if returner := self.roster.named(self.players[seat].name):
                    returner.seated = True  # who left the table has come back as a watcher
            case intents.PlayAgain():
                self._play_again(self.table, role)
            case _:
                self.table.act(request, role)

    def _table_for(self, record: Record) -> Table:
        if not self._rule_files.admit(record.game.rules):
            raise TooManyRuleSets
        return Table(Autosave(_SavedWithRoom(), record), self._computers, shared=True)

    def _settle(
        self, request: protocol.Start | protocol.ChooseRules | protocol.ChooseSeries
    ) -> None:
        roster = self.roster
        if self.table:
            raise AlreadyBegun
        match request:
            case protocol.ChooseRules(rules):
                roster.rules = rules
            case protocol.ChooseSeries(best_of):
                roster.best_of = best_of
            case protocol.Start():
                record = new_record(roster.rules, roster.players, best_of=roster.best_of)
                game = record.game.with_seed(secret_seed())
                self.table = self._table_for(replace(record, game=game))

    def _add(self, player: Player) -> None:
        if self.table:
            self.table.act(Join(player), _HOUSE)
        else:
            self.roster.players = list(seated([*self.players, player]))

    def _seat_watcher(self, name: str) -> None:
        member = self.roster.named(name)
        if member is None:
            raise IllegalMove("That is up to the host, or to the player concerned.")
        seat, game = self.seat_named(name), self.table and self.table.record.game
        if game and game.finished:  # for the next game
            staying = sum(not each.dropped for each in game.seats)
            waiting = sum(each.seated for each in self.watchers if each is not member)
            if seat is None and staying + waiting >= MAX_PLAYERS:
                raise IllegalMove("That is up to the host, or to the player concerned.")
        elif seat is None:
            self._add(Player(member.name))
        elif self.table and self.table.record.game.seats[seat].gone:
            with suppress(IllegalMove):  # the card is full
                self.table.act(ComeBack(seat), _HOUSE)
        member.seated = True

    def _remove(self, name: str) -> None:
        member, seat = self.roster.named(name), self.seat_named(name)
        if member is None and seat is None:
            raise IllegalMove("That is up to the host, or to the player concerned.")
        if member is self.roster.members[0]:
            raise IllegalMove("That is up to the host, or to the player concerned.")
        if seat is not None and not self.table:
            del self.roster.players[seat]
        elif seat is not None and self.table and (member is None or member.seated):
            with suppress(IllegalMove):
                self.table.act(Leave(seat), _HOUSE)
        if member:
            self.roster.members.remove(member)

    def _rename(self, seat: int, name: str, role: Role) -> None:
        if seat not in range(len(self.players)):
            raise IllegalMove("That is up to the host, or to the player concerned.")
        member = self.roster.named(self.players[seat].name)
        if self.roster.named(name) not in (None, member):
            raise BadInput("A name cannot be empty.")
        if self.table:
            self.table.act(intents.Rename(seat, name), role)
        elif role.host or seat in role.seats:
            players = list(self.players)
            players[seat] = replace(players[seat], name=name)
            self.roster.players = list(seated(players))
        else:
            raise IllegalMove("That is up to the host, or to the player concerned.")
        if member:
            member.name = self.players[seat].name

    def _play_again(self, table: Table, role: Role) -> None:
        finished = table.record
        waiting = [member for member in self.watchers if member.seated]
        table.act(intents.PlayAgain(), role)
        self.roster.last_game = Transcriber().transcript(finished)
        for member in self.watchers:
            member.seated = False
        for member in waiting:
            with suppress(BadInput):
                self._seat_watcher(member.name)
        for number, player in enumerate(self.players):
            holder = self.roster.named(player.name)
            if not (player.bot or (holder and holder.seated)):  # removed after the last entry
                with suppress(IllegalMove):
                    table.act(Leave(number), _HOUSE)

    def _relieve_stand_in(self, table: Table, member: Member) -> None:
        seat = self.seat_of(member)
        if seat is not None and table.record.game.seats[seat].stand_in:
            with suppress(IllegalMove):  # no turn is left
                table.act(ComeBack(seat), _HOUSE)


def _require_host(role: Role) -> None:
    if not role.host:
        raise IllegalMove("That is up to the host, or to the player concerned.")
