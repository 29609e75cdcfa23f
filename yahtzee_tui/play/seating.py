"""What the actions on people and devices do to a table, once they have been permitted."""

import dataclasses
import random
import secrets
import time
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from yahtzee_tui.engine import (
    BadInput,
    ComeBack,
    Game,
    IllegalMove,
    Join,
    Leave,
    Player,
    Series,
    amendments,
)
from yahtzee_tui.engine.dice import secret_seed
from yahtzee_tui.engine.players import MAX_HEAD_START, MAX_PLAYERS, checked_name, name_key
from yahtzee_tui.engine.record import Draft, new_uid, now
from yahtzee_tui.play import actions
from yahtzee_tui.play.names import default_name, first_free, level_name, names_at, next_default_name
from yahtzee_tui.play.permissions import MOST_ASKS, MOST_REMEMBERED, may_answer
from yahtzee_tui.play.table import KEYBOARD, Ask, Handover, Person, Table, new_code

_HANDOVER_SECONDS = 600


def applied(
    table: Table, device: str, action: actions.PeopleAction | actions.DeviceAction
) -> Table:
    return tidied(_changed(table, device, action))


def _changed(
    table: Table, device: str, action: actions.PeopleAction | actions.DeviceAction
) -> Table:
    match action:
        case actions.AddPerson(name):
            return _add_person(table, device, name)
        case actions.AddComputer(level):
            earlier = (each for each in table.people if each.gone and not each.name)
            known = (each for each in earlier if each.bot == level and table.seat_of(each) is None)
            person = next(known, None) or Person(_new_id(table), "", table.free_colour(), level)
            return _arrive(table, person, "", deal_in=True)
        case actions.Shuffle():
            people = random.sample(table.people, len(table.people))
            return replace(table, people=tuple(people), reordered=True)
    if isinstance(action, actions.SeatAction):
        return _change_seat(table, device, table.person(action.person), action)
    return _change_devices(table, device, action)


def with_players(table: Table, players: Iterable[Player]) -> Table:
    """With these seated, and played by the host. Raises BadInput for a name that cannot be."""
    players = tuple(players)
    if len(table.seated) + len(players) > MAX_PLAYERS:
        count = len(table.seated) + len(players)
        raise BadInput(
            "A game takes 1 to {most} players, not {count}.", most=MAX_PLAYERS, count=count
        )
    for player in players:
        name = player.name.strip() and _free_name(table, player.name)
        if not (name or player.bot):
            defaults = map(default_name, range(len(table.here) + 1, MOST_REMEMBERED))
            name = first_free(
                defaults, [*(each.name for each in players), *names_at(table).values()]
            )
        person = Person(_new_id(table), name, table.free_colour(), player.bot)
        person = replace(person, head_start=player.head_start)
        table = _arrive(table, person, "" if player.bot else table.host, deal_in=False)
    return table


def players_to_remember(table: Table) -> tuple[Player, ...]:
    """The host's people and the computers. A default name that would come again is empty."""
    own = (each for each in table.seated if each.bot or each.device == table.host)
    return tuple(
        Player("" if each.name == default_name(number) else each.name, each.bot, each.head_start)
        for number, each in enumerate(own, start=1)
    )


def player_for(table: Table, person: Person) -> Player:
    return Player(names_at(table)[person.id], person.bot, person.head_start, person.id)


def reopened(table: Table) -> Table:
    """Whoever has turns again, now that a move is taken back, is at the table again."""
    for seat in table.game.seats if table.game else ():
        person = table.person(seat.player.id)
        if person.gone and seat.has_turns:
            table = _arrive(table, person, "" if person.bot else table.host, deal_in=False)
        table = table.with_person(replace(table.person(person.id), stand_in=seat.stand_in))
    return table


def tidied(table: Table) -> Table:
    """Without those who are gone and left no trace, and the asks that can no longer be granted."""
    cards = table.record.game.players if table.record else ()
    tallies = (tally for result in table.earlier for tally in result.tallies)
    traces = {player.id for player in cards} | {tally.id for tally in tallies}
    here = {person.id for person in table.here}
    asks = (
        ask
        for ask in table.asks
        if (ask.person in here if ask.person else _may_arrive_as(table, ask.name))
    )
    return replace(
        table,
        people=tuple(person for person in table.people if person.id in here | traces),
        asks=tuple(asks),
        handovers=tuple(each for each in table.handovers if each.person in here),
    )


def _add_person(table: Table, device: str, text: str) -> Table:
    is_first = device == table.host or not table.people_of(device)
    name = next_default_name(table) if is_first and not text.strip() else checked_name(text)
    namesake = _named(table, name)
    if namesake and namesake.device == device and table.shared:  # a second tap on Join
        return table
    if table.locked and device != table.host:
        claimed = namesake.id if namesake and namesake.device else ""
        if not (claimed or _may_arrive_as(table, name)):
            raise _name_is_taken(name)
        return _with_ask(table, Ask(device, name, claimed))
    return _let_in(table, device, name, deal_in=table.is_run_by(device))


def _let_in(table: Table, device: str, name: str, deal_in: bool) -> Table:
    """Someone who left under this name is taken to be back, with their card and their tally."""
    person = _named(table, name)
    if person is None or person.bot or not person.gone:
        person = Person(_new_id(table), _free_name(table, name), table.free_colour())
    return _arrive(table, person, device, deal_in)


def _arrive(table: Table, person: Person, device: str, deal_in: bool) -> Table:
    table = _seat(table, replace(person, device=device, gone=False))
    table = replace(table, arrivals=max(table.arrivals, _number(person.id)))
    game, seat = table.game, table.seat_of(person)
    if deal_in and game and seat is None and len(game.seats) < MAX_PLAYERS:
        return _deal_in(table, game, table.person(person.id))
    return table


def _seat(table: Table, person: Person) -> Table:
    """With a seat for them in the next game, if there is one."""
    has_room = person.seated or len(table.seated) < MAX_PLAYERS
    colour = table.free_colour(person)
    return table.with_person(replace(person, seated=has_room, stand_in=None, colour=colour))


def _deal_in(table: Table, game: Game, person: Person) -> Table:
    player = player_for(table, person)
    if not person.name:  # the cards may have been named in another language
        names = (f"{player.name} {number}".removesuffix(" 1") for number in count(1))
        free = first_free(names, [each.name for each in game.players])
        player = dataclasses.replace(player, name=free)
    table = _with_game(table, game.apply(Join(player)))
    record = table.record
    if record and table.best_of and len(game.seats) == 1:  # now there is somebody to beat
        record = dataclasses.replace(record, series=Series(new_uid(), table.best_of))
    return replace(table, record=record)


def _change_seat(table: Table, device: str, person: Person, action: actions.SeatAction) -> Table:
    game, seat = table.game, table.seat_of(person)
    match action:
        case actions.Rename(name=name):
            return _renamed(table, person, _free_name(table, name, person))
        case actions.SetLevel(level=level):
            by_level = person.bot and person.name.startswith(level_name(person.bot))
            name = "" if by_level else person.name
            return table.with_person(replace(person, bot=level, name=name))
        case actions.SetHeadStart(points=points):
            if not 0 <= points <= MAX_HEAD_START:
                raise BadInput("A head start is 0 to {most} points.", most=MAX_HEAD_START)
            return table.with_person(replace(person, head_start=points))
        case actions.Reorder(up=up):
            other = table.seated[table.seated.index(person) + (-1 if up else 1)]
            people = ({person: other, other: person}.get(each, each) for each in table.people)
            return replace(table, people=tuple(people), reordered=True)
        case actions.Sit():
            if game and seat is not None and game.seats[seat].gone:
                table = _with_game(table, game.apply(ComeBack(seat)))
            return _seat(table, person)
        case actions.StandIn(level=level):
            if game and seat is not None:
                table = _with_game(table, game.apply(Leave(seat, level)))
            return table.with_person(replace(person, stand_in=level))
        case actions.DealIn(seat=left):
            assert game
            if left is not None:
                return _seat(_taken_over(table, game, left, person), person)
            return _seat(_deal_in(table, game, person), person)
        case actions.SitOut() | actions.Remove():
            if game and seat is not None and game.seats[seat].has_turns:
                table = _with_game(table, game.apply(Leave(seat)))
            watcher = replace(person, seated=False, stand_in=None)
            if isinstance(action, actions.SitOut):
                return table.with_person(watcher)
            table = replace(table, locked=table.locked or person.device not in ("", device))
            table = table.with_person(replace(watcher, gone=True, device=""))
            heirs = (each for each in table.people if each.device)
            heir = min(heirs, key=lambda each: (not each.seated, each.arrival), default=None)
            was_last = person.device == table.host != KEYBOARD and not table.host_person
            return replace(table, host=heir.device, host_out=False) if heir and was_last else table


def _renamed(table: Table, person: Person, name: str) -> Table:
    """A game that is over keeps the name under which it went into the records."""
    game, seat = table.game, table.seat_of(person)
    if game and seat is not None:
        table = _with_game(table, amendments.renamed(game, seat, name))
    return table.with_person(replace(person, name=name))


def _taken_over(table: Table, game: Game, seat: int, person: Person) -> Table:
    """The card is no longer one player's work, so it stays out of the high scores."""
    player = dataclasses.replace(player_for(table, person), head_start=game.cards[seat].head_start)
    table = _with_game(table, amendments.with_player(game, seat, player).apply(ComeBack(seat)))
    assert table.record
    record = dataclasses.replace(table.record, assisted=table.record.assisted | {seat})
    return replace(table, record=record)


def _change_devices(table: Table, device: str, action: actions.DeviceAction) -> Table:
    match action:
        case actions.OfferSeat(person_id):
            handover = Handover(person_id, new_code(), device, time.time() + _HANDOVER_SECONDS)
            return replace(table, handovers=(*_other_handovers(table, person_id), handover))
        case actions.KeepSeat(person_id):
            return replace(table, handovers=_other_handovers(table, person_id))
        case actions.TakeSeat(code):
            typed = "".join(filter(str.isalnum, code.lower())).encode(errors="replace")
            for handover in table.handovers:
                if secrets.compare_digest(handover.code.encode(), typed):
                    return _moved(table, table.person(handover.person), device, handover.shown_to)
            raise IllegalMove("That code is wrong, used or too old: get a new one.")
        case actions.Claim(person_id):
            person = table.person(person_id)
            ask = Ask(device, person.name, person_id)
            granted = may_answer(table, device, ask)
            return _moved(table, person, device, device) if granted else _with_ask(table, ask)
        case actions.Answer(asker, yes):
            return _answered(table, device, asker, yes)
        case actions.NewLink():
            record = table.record
            if record and not table.shared and (table.game or amendments.cut_short(record.game)):
                record = dataclasses.replace(record, game=record.game.with_seed(secret_seed()))
            table = replace(table, asks=(), handovers=(), turned_down=())
            return replace(table, code=new_code(), record=record)
        case actions.CloseLink():
            people = (replace(each, device=each.device and KEYBOARD) for each in table.people)
            table = replace(table, code=None, people=tuple(people), asks=(), handovers=())
            return replace(table, locked=False, waited=0)
        case actions.Lock(on):
            return replace(table, locked=on, turned_down=())


def _answered(table: Table, device: str, asker: str, yes: bool) -> Table:
    (ask,) = (each for each in table.asks if each.device == asker)
    table = replace(table, asks=tuple(each for each in table.asks if each != ask))
    if yes and ask.person:
        return _moved(table, table.person(ask.person), asker, device)
    if yes:
        return _let_in(table, asker, ask.name, deal_in=False)
    if device == asker or table.people_of(asker):
        return table
    return replace(table, turned_down=(*table.turned_down, asker)[-MOST_REMEMBERED:])


def _moved(table: Table, person: Person, device: str, granted_by: str) -> Table:
    after = replace(
        table.with_person(replace(person, device=device)),
        asks=tuple(each for each in table.asks if each.person != person.id),
        handovers=_other_handovers(table, person.id),
    )
    if device == table.former_host and person.device == table.host:
        return replace(after, host=device, former_host="", host_out=False)
    if person != table.host_person or table.host == KEYBOARD:  # that runs the table itself
        return after
    former_host = table.former_host or ("" if granted_by == table.host else table.host)
    return replace(after, host=device, former_host=former_host, host_out=False)


def _other_handovers(table: Table, person_id: str) -> tuple[Handover, ...]:
    return tuple(each for each in table.handovers if each.person != person_id)


def _with_ask(table: Table, ask: Ask) -> Table:
    """Those of devices that are no longer there make room."""
    others = [each for each in table.asks if each.device != ask.device]
    if len(others) >= MOST_ASKS:
        others = [each for each in others if each.device in table.present]
    return replace(table, asks=(*others, ask))


def _with_game(table: Table, game: Game) -> Table:
    """Holds and typed dice stay for as long as the same turn goes on."""
    record = table.record
    assert record
    same_turn = (game.seat, game.typing) == (record.game.seat, record.game.typing)
    draft = record.draft if same_turn else Draft()
    return replace(table, record=dataclasses.replace(record, game=game, draft=draft, played=now()))


def _named(table: Table, name: str) -> Person | None:
    """Of two with that name, the one who is here, or else the one who has a card."""
    namesakes = [each for each in table.people if name_key(each.name) == name_key(name)]
    return min(namesakes, key=lambda each: (each.gone, table.seat_of(each) is None), default=None)


def _may_arrive_as(table: Table, name: str) -> bool:
    namesake = _named(table, name)
    return _is_free(
        table, name, namesake if namesake and namesake.gone and not namesake.bot else None
    )


def _free_name(table: Table, text: str, renamed: Person | None = None) -> str:
    name = checked_name(text)
    if not _is_free(table, name, renamed):
        raise _name_is_taken(name)
    return name


def _is_free(table: Table, name: str, person: Person | None) -> bool:
    """Whether no other who is here, and no other card of the game in play, has that name."""
    named: list[Person | Player] = [*table.here, *(table.game.players if table.game else ())]
    others = (each.name for each in named if not (person and each.id == person.id))
    return name_key(name) not in map(name_key, others)


def _name_is_taken(name: str) -> BadInput:
    return BadInput("Two players are called “{name}”: give each their own name.", name=name)


def _new_id(table: Table) -> str:
    """Later than any that the table or its series knows."""
    tallies = table.record.standing.tallies if table.record else ()
    ids = [*(person.id for person in table.people), *(tally.id for tally in tallies)]
    return str(1 + max(table.arrivals, 0, *map(_number, ids)))


def _number(person_id: str) -> int:
    """Players of a game that came from elsewhere may go by other ids."""
    return int(person_id) if person_id.isascii() and person_id.isdigit() else 0
