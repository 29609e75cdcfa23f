"""A terminal at a table that runs elsewhere. Nothing that the server sends is taken on trust."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from ssl import SSLCertVerificationError

from msgspec import UNSET
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from yahtzee_tui.engine import BadInput, Phrase, Player, Record, Refusal
from yahtzee_tui.engine.players import MAX_PLAYERS, clean_name, name_key
from yahtzee_tui.engine.record import EARLIEST, LATEST
from yahtzee_tui.engine.series import SERIES_LENGTHS, Tally
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Link, is_code
from yahtzee_tui.net.history import GuestHistory
from yahtzee_tui.net.protocol import Busy, Closed, Done, NoTable, State, Welcome
from yahtzee_tui.play import actions, permissions
from yahtzee_tui.play.controller import Controller, Refused
from yahtzee_tui.play.table import Table, decoded
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.tickets import Tickets

_ANSWER_SECONDS = 8
_PING_SECONDS = 5
_CLOSE_SECONDS = 0.5
_FIRST_RETRY_SECONDS = 0.1
_LONGEST_RETRY_SECONDS = 2
_MESSAGE_BYTES = 2_000_000
_LONGEST_SENTENCE = 300
_MOST_TICKETS = 100
_NOT_CONNECTED = N_("The table cannot be reached just now, so that may not have been done.")

_log = logging.getLogger(__name__)
_log.disabled = True  # a line of it would be printed over the board

_Answer = Done | protocol.Refused


@dataclass
class _Pending:
    action: actions.Action
    request: protocol.Act | None = None
    """Made when it is first sent, and the same if it is sent again."""
    resent: bool = False


class RemoteController(Controller):
    """Made by `join`. It outlasts any one connection: `connected` says whether it has one."""

    def __init__(self, link: Link, token: str, store: GameStore) -> None:
        super().__init__(Table(), protocol.device_of(token))
        self.link = Link(link.server, link.code)
        self.connected = False
        self._token = token
        self._tickets = Tickets(store.database)
        self._history = GuestHistory(store)
        self._kept: set[tuple[Link, str]] = set()
        self._socket: ClientConnection | None = None
        self._received = Table()
        self._numbers = count(1)
        self._queue: deque[_Pending] = deque()
        self._idle = asyncio.Event()
        self._awaited: dict[int, asyncio.Future[_Answer | None]] = {}
        self._staying: asyncio.Task[None] | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self._caught_up = ""

    @classmethod
    async def join(
        cls, link: Link, store: GameStore, names: Sequence[str] = (), usual_name: str = ""
    ) -> "RemoteController":
        """With those people at the table; or else whoever was there before, or `usual_name`.

        Raises a Refusal, which is a ValueError if the link or a name is at fault.
        """
        token, tickets = protocol.new_token(), Tickets(store.database)
        with suppress(Unavailable):
            token = tickets.token_for(link.server, str(link), names) or token
            tickets.keep(str(link), token, names[0] if names else "")
        self = cls(link, token, store)
        try:
            await self._connect()
            self._staying = asyncio.create_task(self._stay())
            if link.handover:
                await self._do(actions.TakeSeat(link.handover))
            for name in names or ([] if self.table.people_of(self.device) else [usual_name]):
                await self._bring_in(name)
        except BaseException:
            await self.leave()
            raise
        return self

    @property
    def game_id(self) -> int | None:
        return self._history.ids.get(self.table.record.uid) if self.table.record else None

    def send(self, action: actions.Action) -> None:
        """Actions go one at a time, each after the last one's answer."""
        if not self.connected:
            self._tell(Refused(say(self.ended or Phrase(_NOT_CONNECTED))))
            return
        self._history.count_action()
        self._queue.append(_Pending(action))
        if len(self._queue) == 1:
            self._send_first()

    async def answered(self) -> None:
        """Until no action is unanswered, or the link is down; but for a second at most."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._idle.wait(), 1)

    async def earlier_game(self, uid: str) -> Record:
        text = await self._ask(protocol.Fetch(next(self._numbers), uid))
        with suppress(BadInput):
            record = read_stored(text if isinstance(text, str) else "")
            if record.uid == uid and record.game.finished and _fits(record, self.table):
                return record
        raise protocol.nonsense()

    def unsaved(self) -> Unavailable | None:
        """Why a finished game is not in the history, even after one more try."""
        self._history.save()
        return self._history.error

    async def leave(self) -> None:
        """The seats stay this machine's."""
        for task in filter(None, (self._staying, self._catching_up)):
            task.cancel()
        self.connected = False
        self._idle.set()
        self._history.save()
        if self._socket:
            await self._socket.close()

    async def _bring_in(self, name: str) -> None:
        """Someone whose own device is away has most likely changed to this one."""
        table = self.table
        person = next((each for each in table.here if name_key(each.name) == name_key(name)), None)
        if not (name and person):
            await self._do(actions.AddPerson(name))
        elif person.device != self.device:
            if not table.is_away(person):
                raise BadInput(
                    "The name “{name}” is taken at this table: give another with --name.", name=name
                )
            await self._do(actions.Claim(person.id))

    async def _do(self, action: actions.Action) -> None:
        await self._ask(protocol.Act(next(self._numbers), action, self.table.step))

    async def _ask(self, request: protocol.Act | protocol.Fetch) -> object:
        """Raises a Refusal."""
        answer = None
        self._awaited[request.id] = awaited = asyncio.get_running_loop().create_future()
        try:
            if self.connected:
                self._transmit(request)
                answer = await asyncio.wait_for(awaited, _ANSWER_SECONDS)
        except TimeoutError:
            pass
        finally:
            del self._awaited[request.id]
        if answer is None:
            raise self.ended or Refusal(_NOT_CONNECTED)
        if isinstance(answer, Done):
            return answer.value
        raise BadInput("{text}", text=_sentence(answer.text))

    def _send_first(self) -> None:
        if not self._queue:
            self._idle.set()
            return
        self._idle.clear()
        first = self._queue[0]
        first.resent = first.request is not None
        if first.request is None:
            first.request = protocol.Act(next(self._numbers), first.action, self.table.step)
        self._transmit(first.request)

    def _transmit(self, message: object) -> None:
        assert self._socket
        broadcast([self._socket], protocol.encode(message).decode())

    async def _connect(self) -> None:
        """Raises Closed: Busy if another try may do better."""
        hello = protocol.Hello(protocol.VERSION, self._token, (current_language(),))
        self._socket = None
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                self._socket = await _open(self.link)
                self._transmit(hello)
                welcome = await self._receive()
                if not (isinstance(welcome, Welcome) and is_code(welcome.code)):
                    raise protocol.nonsense()
                if welcome.protocol != protocol.VERSION:
                    raise protocol.OtherVersion
                state = await self._receive()
        except (OSError, EOFError, WebSocketException) as error:
            raise _unreachable(self.link, error) from None
        if not isinstance(state, State) or UNSET in (state.table, state.record):
            raise protocol.nonsense()
        self.link, self.connected = Link(self.link.server, welcome.code), True
        self._send_first()
        self._take(state)

    async def _catch_up(self, uid: str) -> None:
        """The next game may begin while this device is away, or before it is told the seed."""
        with suppress(Refusal):
            self._history.follow(await self.earlier_game(uid))

    async def _receive(self) -> protocol.Reply:
        assert self._socket
        reply = protocol.read(protocol.REPLIES, await self._socket.recv())
        if isinstance(reply, protocol.Bye):
            kind = {Busy.reason: Busy, NoTable.reason: NoTable}.get(reply.reason, Closed)
            raise kind("{text}", text=_sentence(reply.text))
        return reply

    async def _stay(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while not self.ended:
            try:
                if not self.connected:
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
                    await self._connect()
                while True:
                    reply = await self._receive()
                    pause = _FIRST_RETRY_SECONDS
                    self._take(reply)
                    await asyncio.sleep(0)  # a server that floods must not lock the keyboard
            except ConnectionClosed:
                pass
            except Busy as why:
                if self.connected:
                    self._tell(Refused(say(why)))
            except Closed as why:
                self.ended = why
            self._drop()

    def _drop(self) -> None:
        """Only a move has a step, by which the server can tell that it has had it already."""
        if self._socket:
            self._socket.transport.abort()
        if not (self.connected or self.ended):
            return
        self.connected, self._caught_up, queue = False, "", self._queue
        self._idle.set()
        for awaited in self._awaited.values():
            if not awaited.done():
                awaited.set_result(None)
        is_move = queue and isinstance(queue[0].action, actions.TurnAction | actions.Undo)
        self._queue = deque([queue.popleft()] if is_move else [])
        self._show(self.table)
        if queue and not self.ended:
            self._tell(Refused(_(_NOT_CONNECTED)))

    def _take(self, reply: protocol.Reply) -> None:
        if isinstance(reply, State):
            self._take_state(reply)
        elif not isinstance(reply, _Answer):
            raise protocol.nonsense()
        elif (awaited := self._awaited.get(reply.id)) and not awaited.done():
            awaited.set_result(reply)
        elif self._queue and self._queue[0].request and self._queue[0].request.id == reply.id:
            resent = self._queue.popleft().resent
            refusal = None if isinstance(reply, Done) else reply
            if refusal and refusal.stale and resent:
                refusal = None  # it had counted, and only the answer was lost
            if refusal and refusal.stale:
                self._queue.clear()  # they were meant for other dice
            self._send_first()
            if refusal:
                self._tell(Refused(_sentence(refusal.text)))

    def _take_state(self, state: State) -> None:
        before = self._received
        table = self._received = _updated(before, state)
        if table.code:
            self.link = Link(self.link.server, table.code)
        self._keep_tickets()
        record = table.record
        has_seat = record and self._plays_in(record.game.players)
        if record and has_seat and (record is not before.record or self._history.error):
            self._history.follow(record)
        last = table.earlier[-1] if table.earlier else None
        if last and last.uid != self._caught_up and self._plays_in(last.tallies):
            if self._catching_up:
                self._catching_up.cancel()
            self._caught_up = last.uid
            self._catching_up = asyncio.create_task(self._catch_up(last.uid))
        error = self._history.error
        self._show(replace(table, warning=table.warning or (error and error.not_saved)))

    def _plays_in(self, players: Iterable[Player | Tally]) -> bool:
        ids = {player.id for player in players}
        return any(person.id in ids for person in self._received.people_of(self.device))

    def _keep_tickets(self) -> None:
        """Under each of its people's names, so that `--name` finds the token again."""
        for name in [person.name for person in self._received.people_of(self.device)] or [""]:
            if (self.link, name) not in self._kept and len(self._kept) < _MOST_TICKETS:
                with suppress(Unavailable):
                    self._tickets.keep(str(self.link), self._token, name)
                    self._kept.add((self.link, name))


class _DirectConnect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # only the address that the player gave is contacted


async def _open(link: Link) -> ClientConnection:
    return await _DirectConnect(
        link.socket_url,
        proxy=None,
        compression=None,
        user_agent_header=None,
        max_size=_MESSAGE_BYTES,
        ping_interval=_PING_SECONDS,
        ping_timeout=2 * _PING_SECONDS,
        close_timeout=_CLOSE_SECONDS,
        logger=_log,
    )


def _unreachable(link: Link, error: Exception) -> Busy:
    if isinstance(error, SSLCertVerificationError):
        message = N_("The certificate of {place} is not trusted on this machine.")
    elif isinstance(error, InvalidStatus) and error.response.status_code < 500:
        message = N_("{place} answers, but has no table at this link: check it.")
    else:
        message = N_(
            "{place} cannot be reached: check the link, the network, and that the host is running."
        )
    return Busy(message, place=link.place)


def _updated(table: Table, state: State) -> Table:
    """It is checked as a file would be: every move is replayed. Raises Closed."""
    record, warning = table.record, table.warning
    game = record.uid if record else None
    try:
        if state.table is not UNSET:
            table, game = decoded(state.table)
        if state.record is not UNSET:
            record = read_stored(state.record) if state.record else None
    except Refusal:
        raise protocol.nonsense() from None
    if state.warning is not UNSET:
        warning = Phrase("{text}", text=_sentence(state.warning)) if state.warning else None
    matches = game == (record.uid if record else None)
    if not (matches and _is_sound(table) and (record is None or _fits(record, table))):
        raise protocol.nonsense()
    return replace(table, record=record, warning=warning)


def _is_sound(table: Table) -> bool:
    """Whether it holds all that the screens take for granted."""
    ids = {person.id for person in table.people}
    named = {ask.person for ask in table.asks if ask.person}
    named |= {handover.person for handover in table.handovers}
    named |= {tally.id for result in table.earlier for tally in result.tallies}
    return (
        named <= ids
        and len(ids) == len(table.people) <= permissions.MOST_REMEMBERED
        and len(table.seated) <= MAX_PLAYERS
        and max(len(table.asks), len(table.handovers)) <= permissions.MOST_PEOPLE
        and table.best_of in (None, *SERIES_LENGTHS)
        and table.code is not None
        and (is_code(table.code) or not table.code)
        and all(is_code(handover.code) for handover in table.handovers)
        and all(each.played.tzinfo and EARLIEST <= each.played <= LATEST for each in table.earlier)
        and all(0 < len(result.tallies) <= MAX_PLAYERS for result in table.earlier)
    )


def _fits(record: Record, table: Table) -> bool:
    """A daily game is never shared, and would count against the guest's own attempt."""
    ids = {person.id for person in table.people}
    return not record.daily and all(player.id in ids for player in record.game.players)


def _sentence(text: str) -> str:
    """The server's words, without anything that a terminal would obey."""
    return clean_name(text[:_LONGEST_SENTENCE])
