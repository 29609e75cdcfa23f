"""A table: people, their devices, the settings and the games. Its lobby is the time between games.

An evening at one keyboard is a table with one device and no link.
"""

import secrets
from collections.abc import Iterable
from dataclasses import replace as dataclass_replace
from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from yahtzee_tui.engine import DEFAULT_RULES, Game, IllegalMove, Level, Phrase, Record, RuleSet
from yahtzee_tui.engine.players import MAX_HEAD_START, MAX_PLAYERS, checked_name
from yahtzee_tui.engine.record import new_uid
from yahtzee_tui.engine.rule_description import rules_from_json, rules_to_json
from yahtzee_tui.engine.series import Tally, tallies_of
from yahtzee_tui.storage.codec import bad_field, decode, encode

KEYBOARD = "keyboard"
"""The device on which the table itself runs. Any other goes by the hash of its token."""

PATIENCE_MINUTES = 2
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 9  # 44 bits

_DAY_SECONDS = 24 * 60 * 60


class Person(Struct, frozen=True, omit_defaults=True):
    """Someone at the table, or a computer player. Seats, tallies and colours go by the id."""

    id: str
    name: str
    """Empty for a computer player that goes by its level, in each viewer's language."""
    colour: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)] = 0
    bot: Level | None = None
    device: str = ""
    """The one that plays for them. Empty for a computer player, and for one who is gone."""
    seated: bool = False
    """They play in the next game."""
    head_start: Annotated[int, Meta(ge=0, le=MAX_HEAD_START)] = 0
    stand_in: Level | None = None
    """It plays for them, from game to game, until they take the seat back."""
    gone: bool = False
    """They have left the table, and are remembered for their cards and their tally."""

    @property
    def arrival(self) -> tuple[int, str]:
        """Sorts people in the order in which they came, as ids count up."""
        return len(self.id), self.id


class Ask(Struct, frozen=True):
    """A device that waits for a yes: to bring in a newcomer, or to take over a person's seat."""

    device: str
    name: str
    person: str = ""


class Handover(Struct, frozen=True):
    """A one-time code that moves a person's seat to whichever device gives it."""

    person: str
    code: str
    shown_to: str
    until: float


class Result(Struct, frozen=True):
    """One of the table's games, in brief."""

    uid: str
    played: datetime
    tallies: tuple[Tally, ...]
    ended_early: bool = False

    @classmethod
    def of(cls, record: Record) -> "Result":
        return cls(record.uid, record.played, tallies_of(record.game), record.game.ended_early)


class _Plain(Struct, frozen=True, kw_only=True):
    """All of a table that is stored and sent just as it is."""

    uid: str = field(default_factory=new_uid)
    code: str | None = None
    """The end of its link. None while it is for one keyboard."""
    host: str = KEYBOARD
    former_host: str = ""
    """It lost its seat and the table without being asked, and may take both back."""
    people: tuple[Person, ...] = ()
    """In the order of play."""
    arrivals: int = 0
    """How many people have come. No id is given twice."""
    reordered: bool = False
    """The next game starts from the top, and not with the one after the last starter."""
    real_dice: bool = False
    best_of: int | None = None
    tips: bool | None = None
    """None until the host decides."""
    locked: bool = False
    """Newcomers wait for the host's yes."""
    asks: tuple[Ask, ...] = ()
    turned_down: tuple[str, ...] = ()
    """The devices that were told no, and may not ask again."""
    handovers: tuple[Handover, ...] = ()
    earlier: tuple[Result, ...] = ()
    """The games before the current one."""
    present: frozenset[str] = frozenset()
    """The devices whose link is up."""
    waited: int = 0
    """For how many minutes the awaited device has done nothing."""
    host_out: bool = False
    """The host has kept the others waiting, so they may act as host until the host does."""
    hurried: bool = False
    """The computer players move without pauses, up to the next person's turn."""


class _Encoded(_Plain, frozen=True, kw_only=True):
    rules: str | dict[str, Any]
    game: str | None


class Table(_Plain, frozen=True, kw_only=True):
    rules: RuleSet = DEFAULT_RULES
    """Those of the next game, like the other settings."""
    record: Record | None = None
    """The game in play; or in the lobby the last one, if there was any."""
    warning: Phrase | None = None
    """What went wrong with saving it."""

    @property
    def shared(self) -> bool:
        return self.code is not None

    @property
    def game(self) -> Game | None:
        """The game in play. None in the lobby."""
        return self.record.game if self.record and not self.record.game.finished else None

    @property
    def here(self) -> tuple[Person, ...]:
        return tuple(person for person in self.people if not person.gone)

    @property
    def seated(self) -> tuple[Person, ...]:
        return tuple(person for person in self.people if person.seated)

    @property
    def results(self) -> tuple[Result, ...]:
        """Of all its games that are over, the oldest first."""
        last = self.record
        over = last and last.game.finished and is_begun(last.game)
        return (*self.earlier, Result.of(last)) if last and over else self.earlier

    @property
    def step(self) -> str:
        """It changes with each move and hold, so that one which is sent again counts once."""
        if self.record is None:
            return ""
        record, draft = self.record, self.record.draft
        return f"{record.uid} {len(record.game.moves)} {sorted(draft.held)} {draft.typed}"

    @property
    def awaited(self) -> str:
        """The device that has to act for the evening to go on. Empty on a computer's turn."""
        if game := self.game:
            return "" if game.computer else self.person(game.player.id).device
        return self.host

    @property
    def host_person(self) -> Person | None:
        """Of those at the host's device, the one who came first. The table goes where they go."""
        return min(self.people_of(self.host), key=lambda person: person.arrival, default=None)

    @property
    def overdue(self) -> bool:
        return self.waited >= PATIENCE_MINUTES

    @property
    def host_stalls(self) -> bool:
        return self.overdue and self.awaited == self.host

    @property
    def tips_on(self) -> bool:
        if self.tips is not None:
            return self.tips
        players = self.game.players if self.game else self.seated
        return sum(player.bot is None for player in players) == 1

    @property
    def lifetime(self) -> int:
        """For how many seconds its link lasts after its last move."""
        return _DAY_SECONDS * (366 if self.results else 7 if self.record else 1)

    def person(self, person_id: str) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise IllegalMove("There is no such player.")

    def people_of(self, device: str) -> tuple[Person, ...]:
        return tuple(person for person in self.people if person.device == device)

    def seat_of(self, person: Person) -> int | None:
        """Their card in the game in play."""
        ids = [player.id for player in self.game.players] if self.game else []
        return ids.index(person.id) if person.id in ids else None

    def is_away(self, person: Person) -> bool:
        return self.shared and not person.bot and person.device not in self.present

    def is_missed(self, person: Person) -> bool:
        """Whether they are away, or keep the others waiting."""
        stalling = self.overdue and person.device == self.awaited
        return self.is_away(person) or stalling or (self.host_out and person.device == self.host)

    def admits(self, device: str) -> bool:
        is_known = device in (self.host, self.former_host) or bool(self.people_of(device))
        return is_known or not self.locked

    def is_run_by(self, device: str) -> bool:
        """Whether it is the host, or may act for a host who is out."""
        if device == self.host or not self.host_out:
            return device == self.host
        players = self.players_present()
        return device in players if players else bool(self.people_of(device))

    def players_present(self) -> set[str]:
        """The devices that have a seat, in this game or the next."""
        playing = (each for each in self.people if each.seated or self.seat_of(each) is not None)
        return {person.device for person in playing} & self.present

    def seen_by(self, device: str) -> "Table":
        """Without what is secret from that device: the coming dice, and other people's codes."""
        if not self.admits(device):
            asks = tuple(Ask(device, ask.name) for ask in self.asks if ask.device == device)
            told_no = (device,) if device in self.turned_down else ()
            return Table(
                uid=self.uid, code="", host="", locked=True, asks=asks, turned_down=told_no
            )
        record = self.record
        if record and not (record.final and record.game.finished):
            record = dataclass_replace(record, game=record.game.with_seed(None))
        own = tuple(each for each in self.handovers if each.shown_to == device)
        return replace(self, record=record, handovers=own)

    def with_person(self, person: Person) -> "Table":
        """In place of the one with that id, or else last."""
        if all(each.id != person.id for each in self.people):
            return replace(self, people=(*self.people, person))
        people = (person if each.id == person.id else each for each in self.people)
        return replace(self, people=tuple(people))

    def with_record(self, record: Record) -> "Table":
        """For a game from elsewhere. The host plays for those whom the table does not know."""
        table, known = replace(self, record=record), {person.id for person in self.people}
        for seat in record.game.seats:
            player = seat.player
            if player.id in known:
                person = table.person(player.id)  # a player may have been renamed in the records
                table = table.with_person(replace(person, name=person.name and player.name))
            else:
                person = Person(
                    player.id,
                    player.name,
                    table.free_colour(),
                    player.bot,
                    device="" if player.bot else self.host,
                    seated=not seat.dropped and len(table.seated) < MAX_PLAYERS,
                    head_start=player.head_start,
                    stand_in=seat.stand_in,
                )
                table = table.with_person(person)
        return table

    def free_colour(self, person: Person | None = None) -> int:
        """The person's own, unless someone who plays has it."""
        others = [each for each in self.people if not (person and each.id == person.id)]

        def in_use(colour: int) -> tuple[int, int, bool, int]:
            wearers = [each for each in others if each.colour == colour]
            cards = sum(self.seat_of(each) is not None for each in wearers)
            is_other = person is None or person.colour != colour
            return cards, sum(each.seated for each in wearers), is_other, len(wearers)

        return min(range(MAX_PLAYERS), key=in_use)


def is_begun(game: Game) -> bool:
    return bool(game.turns) or any(seat.dice for seat in game.seats)


def table_for(record: Record, earlier: Iterable[Record] = ()) -> Table:
    """The table at this keyboard at which a stored game goes on, under the game's settings."""
    table = Table(
        rules=record.game.rules,
        real_dice=record.game.setup.real_dice,
        best_of=record.series.best_of if record.series else None,
        tips=True if record.assisted else None,
    )
    table = table.with_record(record)
    for each in earlier:
        known = {person.id for person in table.people}
        left = (player for player in each.game.players if player.id not in known)
        gone = (Person(player.id, player.name, bot=player.bot, gone=True) for player in left)
        people, results = (*table.people, *gone), (*table.earlier, Result.of(each))
        table = replace(table, people=people, earlier=results)
    return table


def encoded(table: Table) -> str:
    """For the disk and the wire. Its game is only named, as that changes far more often."""
    plain = {name: getattr(table, name) for name in _Plain.__struct_fields__}
    game = table.record.uid if table.record else None
    return encode(_Encoded(**plain, rules=rules_to_json(table.rules), game=game))


def lasting(table: Table) -> str:
    """As `encoded`, without what only holds for the moment."""
    return encoded(replace(table, present=frozenset(), waited=0, hurried=False))


def decoded(text: str) -> tuple[Table, str | None]:
    """The table without its game, and the uid of that. Raises BadInput."""
    fields = asdict(decode(text, _Encoded))
    game, rules = fields.pop("game"), rules_from_json(fields.pop("rules"))
    table = Table(**fields, rules=rules)
    tallies = (tally for result in table.earlier for tally in result.tallies)
    _check_names([*table.people, *table.asks, *tallies])
    return table, game


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _check_names(named: Iterable[Person | Ask | Tally]) -> None:
    """They will be drawn in a terminal, and may come from any server."""
    for name in {each.name for each in named if each.name}:
        if checked_name(name) != name:
            raise bad_field("name")
