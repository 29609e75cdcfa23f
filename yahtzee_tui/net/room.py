"""A shared table with the people around it. Each change is stored before anyone is told."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from yahtzee_tui.engine import BadInput
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import _, say
from yahtzee_tui.net import protocol
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.roster import Member
from yahtzee_tui.net.seating import Seating
from yahtzee_tui.net.transcript import Transcriber
from yahtzee_tui.play.intents import PlayAgain, RollDice, ToggleHold
from yahtzee_tui.play.roles import Role
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.formats.strict_json import compact
from yahtzee_tui.storage.rooms import RoomStore, StoredRoom


class Stale(Exception):
    """The move was made at an earlier step of the game."""


class Visitor(Protocol):
    """One connection of a member."""

    member: Member

    def refresh(self, dice_only: bool) -> None:
        """Most changes are only a roll or a hold, after which little needs to be looked at."""

    def send_away(self, farewell: Farewell) -> None: ...


class Room:
    def __init__(
        self, code: str, seating: Seating, store: RoomStore, limits: Limits, step: int = 0
    ) -> None:
        self.code = code
        self.seating = seating
        self.step = step
        """Rises whenever the dice, the holds or the turn change."""
        self.visitors: list[Visitor] = []
        self.expires = time.time() + limits.lobby_seconds
        self.save_error: StorageError | None = None
        self.transcript: protocol.Message | None = None
        """Of the game as it was last told."""
        self._store = store
        self._limits = limits
        self._transcriber = Transcriber()
        self._turn = self._turn_state()
        self._in_change = False
        self._people = seating.roster.as_text()
        self._host_seen = time.monotonic()
        self._deputy: Member | None = None

    @property
    def record(self) -> Record | None:
        table = self.seating.table
        return table.record if table else None

    def is_present(self, member: Member | None) -> bool:
        return any(visitor.member is member for visitor in self.visitors)

    def is_away(self, seat: int) -> bool:
        player = self.seating.players[seat]
        present = (visitor.member for visitor in self.visitors)
        return not (player.bot or any(each.seated and each.name == player.name for each in present))

    def newcomers(self, viewer: Member) -> list[str]:
        """The watchers whom `viewer` could give a seat."""
        if not self.role(viewer).host:
            return []
        watchers = filter(self.is_present, self.seating.watchers)
        return [each.name for each in watchers if self.seating.has_seat_for(each)]

    def role(self, member: Member) -> Role:
        seat = self.seating.seat_of(member)
        is_host = member in (self.seating.roster.members[0], self._deputy)
        return Role(frozenset() if seat is None else frozenset({seat}), is_host)

    def enrol(self, text: str) -> tuple[Member, str]:
        """A new member and its token. One without a name is given one. Raises Farewell."""
        try:
            name = self.seating.free_name(text or self.seating.default_name(None))
        except BadInput as error:
            raise Farewell(Reason.NAME, say(error)) from None
        members, watchers = self.seating.roster.members, self.seating.watchers
        if len(watchers) >= self._limits.watchers:
            gone = [each for each in watchers if not (self.is_present(each) or each is members[0])]
            if not gone:
                raise Farewell(Reason.FULL)
            members.remove(gone[0])
        return self.seating.roster.enrol(name)

    def arrive(self, visitor: Visitor, is_new: bool) -> None:
        own = [each for each in self.visitors if each.member is visitor.member]
        if len(own) >= self._limits.connections_per_member:
            self._send_away(own[0], Reason.REPLACED)
        with self._changing():
            self.visitors.append(visitor)
            self.seating.welcome(visitor.member, is_new)
            self._appoint_deputy()
        self._publish()

    def depart(self, visitor: Visitor) -> None:
        if visitor not in self.visitors:
            return
        self._appoint_deputy()  # while the host, if it is the host who goes, still counts as seen
        self.visitors.remove(visitor)
        if self.seating.table and not self.visitors:
            self.seating.table.pause()
            self.seating.table.watchers.clear()
        self.tell()

    def handle(self, request: protocol.Request, step: int | None, member: Member) -> None:
        """Raises Stale, or what `Seating.carry_out` raises."""
        if step not in (None, self.step):
            raise Stale
        with self._changing():
            self.seating.carry_out(request, member, self.role(member))
            if isinstance(request, PlayAgain):
                for visitor in self.visitors:
                    self.seating.welcome(visitor.member, is_new=False)
        self._publish(dice_only=isinstance(request, RollDice | ToggleHold), mover=member)

    def tell(self, dice_only: bool = False, mover: Member | None = None) -> None:
        """The mover comes last, as the answer to the request is sent then anyway."""
        for visitor in list(self.visitors):
            if visitor.member not in self.seating.roster.members:
                self._send_away(visitor, Reason.REMOVED)
        for visitor in sorted(self.visitors, key=lambda visitor: visitor.member is mover):
            visitor.refresh(dice_only)

    def tick(self) -> None:
        """What falls due with time, and not with a request."""
        before = self._deputy, self.save_error
        self._appoint_deputy()
        if self.save_error:
            self._save()
        if (self._deputy, self.save_error) != before:
            self.tell()

    def close(self) -> None:
        if self.seating.table:
            self.seating.table.pause()
        for visitor in list(self.visitors):
            self._send_away(visitor, Reason.CLOSED)

    def _taken_text(self, name: str) -> str:
        holder = self.seating.roster.named(name)
        if holder in self.seating.roster.members[1:] and not self.is_present(holder):
            return _(
                "“{name}” is away from this table. If that is you, have the host remove the name, "
                "and join again. If not, choose another.",
                name=name,
            )
        return _("The name “{name}” is taken at this table: choose another.", name=name)

    def _send_away(self, visitor: Visitor, reason: Reason) -> None:
        self.visitors.remove(visitor)
        visitor.send_away(Farewell(reason))

    def _appoint_deputy(self) -> None:
        """A host who has gone for good must not leave the others stuck."""
        host, *others = self.seating.roster.members
        if self.is_present(host):
            self._host_seen, self._deputy = time.monotonic(), None
        elif time.monotonic() - self._host_seen >= self._limits.absent_host_seconds:
            present = (each for each in others if each.seated and self.is_present(each))
            self._deputy = next(present, None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """However many changes the table makes within, the caller publishes them as one."""
        self._in_change = True
        try:
            yield
        finally:
            self._in_change = False
        table = self.seating.table
        if table and not table.watchers:
            table.watchers.append(self._publish)
            table.start()

    def _publish(self, dice_only: bool = False, mover: Member | None = None) -> None:
        if self._in_change:
            return
        if (turn := self._turn_state()) != self._turn:
            self._turn, self.step = turn, self.step + 1
        limits = self._limits
        if record := self.record:
            self.transcript = self._transcriber.transcript(record)
        self.expires = time.time() + (limits.game_seconds if self.record else limits.lobby_seconds)
        if not dice_only:
            self._people = self.seating.roster.as_text()
        earlier_error = self.save_error
        self._save()
        self.tell(dice_only and self.save_error is earlier_error, mover)

    def _save(self) -> None:
        record, text = self.record, None
        if record and self.transcript:
            text = compact(self.transcript | {"seed": record.game.setup.seed})
        try:
            self._store.save(StoredRoom(self.code, self.expires, self._people, self.step, text))
        except StorageError as error:
            self.save_error = error
        else:
            self.save_error = None

    def _turn_state(self) -> object:
        record = self.record
        if record is None:
            return None
        game = record.game
        return record.uid, len(game.turns), game.seat, game.rolls_made, record.draft.held
