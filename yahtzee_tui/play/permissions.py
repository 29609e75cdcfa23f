"""What a device may do now. The table refuses by `check`, and every button is drawn from it.

Only what a player types, such as a name or points, can still be refused once it has passed.
"""

from yahtzee_tui.engine import (
    ComeBack,
    Game,
    IllegalMove,
    LastRound,
    Leave,
    Record,
    amendments,
)
from yahtzee_tui.engine.dice import DICE_COUNT
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.i18n import N_
from yahtzee_tui.play import actions
from yahtzee_tui.play.actions import Action
from yahtzee_tui.play.table import KEYBOARD, Ask, Person, Table

# All that a client can add is bounded, so that one table cannot slow down another.
MOST_PEOPLE = MAX_PLAYERS + 20
MOST_REMEMBERED = 100
MOST_ASKS = 10
MOST_GAMES = 1000
MOST_MOVES = 700  # six full cards take 540 at most, so only coming and going gets there

_ONLY_THE_HOST = N_("That is up to the host.")
_NOT_YOURS = N_("That is up to the host, or to the player concerned.")
_NOTHING_TO_CHANGE = N_("There is nothing to change for this player.")
_NOT_FINISHED = N_("This game is not finished: play it to its end first.")
_SEATS_TAKEN = N_("All six seats are taken.")

_Leaving = actions.SitOut | actions.Remove


def may(table: Table, device: str, action: Action) -> bool:
    try:
        check(table, device, action)
    except IllegalMove:
        return False
    return True


def check(table: Table, device: str, action: Action) -> None:
    """Raises IllegalMove, with the reason, unless `device` may do this now."""
    if not isinstance(action, actions.AddPerson | actions.TakeSeat | actions.Answer):
        _require(table.admits(device), N_("Wait for the host to let you in."))
    if isinstance(action, actions.GameAction):
        _check_game(table, device, action)
    elif isinstance(action, actions.Hurry):
        _require(table.game and table.game.computer and not table.hurried, _NOTHING_TO_CHANGE)
        _require(table.is_run_by(device) or table.people_of(device), _NOT_YOURS)
    elif isinstance(action, actions.Start | actions.Setting):
        _check_setting(table, device, action)
    elif table.record and table.record.daily and table.game:
        raise IllegalMove("The daily game is for its one player, from start to end.")
    elif isinstance(action, actions.PeopleAction):
        _check_people(table, device, action)
    else:
        _check_devices(table, device, action)


def may_answer(table: Table, device: str, ask: Ask) -> bool:
    """A seat moves with its holder's or the host's yes; or any player's, if its device is dead."""
    if not ask.person:
        return table.is_run_by(device)
    person = table.person(ask.person)
    holder, players = person.device, table.players_present()
    if device != ask.device:
        return device in (holder, table.host) or (table.is_missed(person) and device in players)
    if device == table.host:
        return table.is_missed(person)
    alone = table.is_run_by(device) and table.is_away(person) and players <= {device}
    return alone or (device == table.former_host and holder == table.host)


def _check_game(table: Table, device: str, action: actions.GameAction) -> None:
    record = table.record
    if record is None:
        raise IllegalMove("The game has not begun yet.")
    game = record.game
    match action:
        case actions.Write(seat, box):
            _require_card(table, device, game, seat)
            game.require_unfinished()
            game.seats[seat].card.require_open(box)
            _require(game.turn_to(seat).typing, N_("This turn is not one of real dice."))
        case actions.Correct(seat, box, to):
            _require_card(table, device, game, seat)
            amendments.turn_in(game, seat, box)
            if to is None or to.seat != seat:
                _require_open_to_undo(record)
            if to and to.seat != seat:
                _require_card(table, device, game, to.seat)
                target = game.seats[to.seat]
                target.card.require_open(to.box)
                _require(target.has_turns and not target.computer, _NOTHING_TO_CHANGE)
        case actions.Undo():
            _check_undo(table, device, record)
        case actions.SeeReview():
            _require(game.finished, _NOT_FINISHED)
            played = any(table.person(player.id).device == device for player in game.players)
            if not (record.final or played or device == table.host):
                raise IllegalMove("The review opens once the last entry stands.")
        case actions.CallLastRound() | actions.EndGame():
            _require_host(table, device)
            game.require_unfinished()
            if isinstance(action, actions.CallLastRound):
                _require(len(game.contenders) > 1, N_("A last round needs rivals."))
                game.apply(LastRound(game.furthest_round))
        case _:
            _check_turn(table, device, record, action)


def _check_turn(table: Table, device: str, record: Record, action: actions.TurnAction) -> None:
    game, draft = record.game, record.draft
    game.require_unfinished()
    if game.computer:
        raise IllegalMove("The computer is playing.")
    if not (table.awaited == device or (game.typing and table.is_run_by(device))):
        raise IllegalMove("It is not your turn.")
    complete = game.dice or BLANK not in draft.typed
    match action:
        case actions.SeeTip():
            _require(not (record.daily or game.shortened), N_("This game has no tips."))
            _require(table.tips_on, N_("Tips are off at this table."))
        case actions.TypeFace() | actions.EraseFace() | actions.ClearFaces():
            _require(game.typing and not game.dice, N_("This turn is not one of real dice."))
            if complete and isinstance(action, actions.TypeFace):
                raise IllegalMove("All five dice are in: pick a box, or correct them.")
        case _ if game.typing and not complete:
            raise IllegalMove("Give the five faces first, or pick a box for its points.")
        case actions.Enter(box):
            if not game.typing:
                game.require_dice()
            game.card.points_in(box, game.dice or draft.typed)
        case _ if game.typing:
            raise IllegalMove("All five dice are in: pick a box, or correct them.")
        case actions.ToggleHold():
            game.require_dice()
            game.require_roll_left()
        case actions.RollDice():
            game.require_roll_left()
            if len(draft.held) == DICE_COUNT:
                raise IllegalMove("All five dice are held: release one to roll, or pick a box.")


def _check_undo(table: Table, device: str, record: Record) -> None:
    game = record.game
    _require_open_to_undo(record)
    if amendments.cut_short(game):
        _require_host(table, device)
        return
    turn = amendments.turn_to_undo(game)
    if record.draft.undone:
        raise IllegalMove("Undo takes back one entry. Any earlier box can be corrected.")
    if record.just_corrected:
        raise IllegalMove("A correction is not undone: correct that box again.")
    own = table.person(game.players[turn.seat].id).device == device
    if not (own or (turn.real_dice and table.is_run_by(device))):
        raise IllegalMove("Only the player who made an entry can undo it.")


def _check_setting(table: Table, device: str, action: actions.Start | actions.Setting) -> None:
    _require_host(table, device)
    if not isinstance(action, actions.SetTips):
        _require(not table.game, _NOT_FINISHED)
    if isinstance(action, actions.Start):
        _require(table.seated, N_("Nobody has a seat yet."))
        if len(table.earlier) >= MOST_GAMES:
            raise IllegalMove("This table is full of games: open a new one.")


def _check_people(table: Table, device: str, action: actions.PeopleAction) -> None:
    match action:
        case actions.AddPerson() if table.locked and device != table.host:
            _require_room_to_ask(table, device)
        case actions.AddPerson():
            _require_room_for_one_more(table)
            if table.shared:
                _require(len(table.people_of(device)) < MAX_PLAYERS, _SEATS_TAKEN)
            else:  # nobody watches at one keyboard
                _require_free_seat(table)
        case actions.AddComputer():
            _require_host(table, device)
            _require_room_for_one_more(table)
            _require_free_seat(table)
        case actions.Shuffle():
            _require_host(table, device)
            _require(not table.game, _NOT_FINISHED)
            _require(len(table.seated) > 1, _NOTHING_TO_CHANGE)
        case _:
            _check_seat(table, device, table.person(action.person), action)


def _check_seat(table: Table, device: str, person: Person, action: actions.SeatAction) -> None:
    game, seat = table.game, table.seat_of(person)
    own, runs = person.device == device, table.is_run_by(device)
    decides = own or device == table.host or (runs and table.is_missed(person))
    has_turns = bool(game and seat is not None and game.seats[seat].has_turns)
    _require(not person.gone, N_("There is no such player."))
    match action:
        case actions.Rename():
            _require(own or device == table.host, _NOT_YOURS)
        case actions.SetLevel() | actions.SetHeadStart() | actions.Reorder():
            _require_host(table, device)
            _require(not game, _NOT_FINISHED)
            _require(person.seated and _has_effect(table, person, action), _NOTHING_TO_CHANGE)
        case actions.Sit():
            _require(own or (runs and not table.is_away(person)), _NOT_YOURS)
            if game and seat is not None and game.seats[seat].gone:
                _require_seat_move(game, ComeBack(seat))
            elif not person.stand_in:
                _require(not person.seated, _NOTHING_TO_CHANGE)
                _require(len(table.seated) < MAX_PLAYERS, _SEATS_TAKEN)
        case actions.SitOut():
            _require(decides, _NOT_YOURS)
            _require(not person.bot and (table.shared or game), _NOTHING_TO_CHANGE)
            _require(has_turns or (person.seated and seat is None), _NOTHING_TO_CHANGE)
        case actions.StandIn(level=level):
            stalling = table.overdue and table.awaited == person.device
            _require(decides or (stalling and device in table.players_present()), _NOT_YOURS)
            if not game or seat is None or person.bot:
                raise IllegalMove(_NOTHING_TO_CHANGE)
            _require_seat_move(game, Leave(seat, level))
        case actions.DealIn(seat=left):
            _require_host(table, device)
            if not game or seat is not None:
                raise IllegalMove(_NOTHING_TO_CHANGE)
            if left is None:
                _require(len(game.seats) < MAX_PLAYERS, _SEATS_TAKEN)
            else:
                _require(game.require_seat(left).dropped, _NOTHING_TO_CHANGE)
                _require_seat_move(game, ComeBack(left))
        case actions.Remove():
            _require(own or device == table.host or (runs and person.bot), _NOT_YOURS)
            _require(table.shared or len(table.here) > 1, N_("Somebody has to play."))
    if game and seat is not None and has_turns and isinstance(action, _Leaving):
        game.apply(Leave(seat))  # somebody has to be left to play


def _has_effect(
    table: Table, person: Person, action: actions.SetLevel | actions.SetHeadStart | actions.Reorder
) -> bool:
    match action:
        case actions.SetLevel(level=level):
            return person.bot not in (None, level)
        case actions.SetHeadStart():
            return len(table.seated) > 1 or bool(person.head_start)
        case actions.Reorder(up=up):
            return person != table.seated[0 if up else -1]


def _check_devices(table: Table, device: str, action: actions.DeviceAction) -> None:
    if not isinstance(action, actions.NewLink):
        _require(table.shared, N_("This table is not open to other devices."))
    match action:
        case actions.NewLink() | actions.Lock():
            _require(device == table.host, _ONLY_THE_HOST)
        case actions.CloseLink():
            _require(device == table.host == KEYBOARD, _ONLY_THE_HOST)
        case actions.OfferSeat(person_id):
            person = table.person(person_id)
            _require(person.device, _NOTHING_TO_CHANGE)
            for_the_absent = device == table.host and table.is_away(person)
            _require(person.device == device or for_the_absent, _NOT_YOURS)
        case actions.KeepSeat(person_id):
            shown = ((each.person, each.shown_to) for each in table.handovers)
            _require((person_id, device) in shown, _NOTHING_TO_CHANGE)
        case actions.TakeSeat():
            pass  # whoever knows the code
        case actions.Claim(person_id):
            _require(table.person(person_id).device not in ("", device), _NOTHING_TO_CHANGE)
            _require_room_to_ask(table, device)
        case actions.Answer(asker, yes):
            ask = next((each for each in table.asks if each.device == asker), None)
            if ask is None:
                raise IllegalMove("That has been answered already.")
            _require(may_answer(table, device, ask) or (device == asker and not yes), _NOT_YOURS)
            if yes and not ask.person:
                _require_room_for_one_more(table)


def _require_card(table: Table, device: str, game: Game, seat: int) -> None:
    own = table.person(game.require_seat(seat).player.id).device == device
    _require(own or table.is_run_by(device), _NOT_YOURS)


def _require_open_to_undo(record: Record) -> None:
    _require(not record.final, N_("This game is final."))


def _require_seat_move(game: Game, move: Leave | ComeBack) -> None:
    """However long a game has grown, a player can still be replaced or dropped."""
    if len(game.moves) >= MOST_MOVES and game.seats[move.seat].gone:
        raise IllegalMove("There has been too much coming and going in this game.")
    game.apply(move)


def _require_free_seat(table: Table) -> None:
    taken = table.game.seats if table.game else table.seated
    _require(len(taken) < MAX_PLAYERS, _SEATS_TAKEN)


def _require_room_for_one_more(table: Table) -> None:
    has_room = len(table.here) < MOST_PEOPLE and len(table.people) < MOST_REMEMBERED
    _require(has_room, N_("This table is full."))


def _require_room_to_ask(table: Table, device: str) -> None:
    _require(device not in table.turned_down, N_("The table has said no."))
    others = sum(ask.device in table.present - {device} for ask in table.asks)
    _require(others < MOST_ASKS, N_("This table is full."))


def _require_host(table: Table, device: str) -> None:
    _require(table.is_run_by(device), _ONLY_THE_HOST)


def _require(condition: object, message: str) -> None:
    if not condition:
        raise IllegalMove(message)
