"""What each action does to a table. These functions only compute; `LiveTable` keeps."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from yahtzee_tui.engine import (
    Choice,
    Dice,
    End,
    Game,
    IllegalMove,
    Keep,
    LastRound,
    Leave,
    Record,
    Roll,
    Series,
    Setup,
    Written,
    amendments,
)
from yahtzee_tui.engine.dice import FACES, POSITIONS, fresh_seed, positions_of, secret_seed
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED, Draft, new_uid, now
from yahtzee_tui.engine.rule_description import rules_from_json
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.play import actions, seating
from yahtzee_tui.play.permissions import check
from yahtzee_tui.play.table import Table


def applied(table: Table, device: str, action: actions.Action) -> Table:
    """Raises a Refusal."""
    check(table, device, action)
    if device == table.host and table.host_out:
        table = replace(table, host_out=False)
    match action:
        case actions.Hurry():
            return replace(table, hurried=True)
        case actions.Start():
            return started(table)
        case actions.SetRules(rules):
            return replace(table, rules=rules_from_json(rules))
        case actions.SetSeries(best_of):
            if best_of not in (None, *SERIES_LENGTHS):
                raise IllegalMove("A series is best of {choices}.", choices=SERIES_LENGTHS)
            return replace(table, best_of=best_of)
        case actions.SetDice(real):
            return replace(table, real_dice=real)
        case actions.SetTips(on):
            return replace(table, tips=on)
    if not isinstance(action, actions.GameAction):
        return seating.applied(table, device, action)
    assert table.record
    after = replace(table, record=_played(table.record, action))
    return after if table.game else seating.reopened(after)


def started(table: Table, seed: int | None = None) -> Table:
    """With its next game begun. The one after the last starter starts, and stand-ins play on."""
    for person in sorted(table.seated, key=lambda each: each.arrival, reverse=True):
        table = table.with_person(replace(person, colour=table.free_colour(person)))
    people, last = table.seated, table.record
    ids, first = [person.id for person in people], 0
    if last and not table.reordered:
        before = [player.id for player in last.game.players]
        after = last.game.setup.first + 1
        first = next((ids.index(each) for each in before[after:] + before if each in ids), 0)
    dice = seed if seed is not None else secret_seed() if table.shared else fresh_seed()
    players = tuple(seating.player_for(table, person) for person in people)
    setup = Setup(table.rules, players, dice, table.real_dice, first)
    gone = (Leave(seat, person.stand_in) for seat, person in enumerate(people) if person.stand_in)
    series, best_of = last.standing if last else None, table.best_of if len(people) > 1 else None
    if series is None or series.winners or series.best_of != best_of:
        series = Series(new_uid(), best_of) if best_of or last else None
    record = Record(Game.start(setup, gone), seed_chosen=seed is not None, series=series)
    return seating.tidied(replace(table, record=record, earlier=table.results, reordered=False))


def computer_step(record: Record, choice: Choice) -> Record:
    """One thing that an onlooker would see: a change of holds, a roll, or an entry."""
    game, held = record.game, record.draft.held
    if not isinstance(choice, Keep):
        draft = record.draft._replace(held=frozenset())
        return dataclasses.replace(record, game=game.enter(choice), draft=draft, played=now())
    wanted = positions_of(game.dice, choice.faces, prefer=held)
    if wanted == held:
        return dataclasses.replace(record, game=game.roll(held), played=now())
    seat = game.seats[game.seat]
    if seat.stand_in and not seat.helped:  # to one who now comes back, its holds are a tip
        record = dataclasses.replace(record, assisted=record.assisted | {game.seat})
    return _drafted(record, held=wanted)


def faces(record: Record) -> Dice:
    """What the five dice show, with BLANK for one that is not rolled or typed yet."""
    return record.game.dice or record.draft.typed


def with_dice(record: Record) -> Game:
    """The game with this turn's dice, typed ones included. Raises IllegalMove without any."""
    game = record.game
    if game.typing and not game.dice:
        return game.apply(Roll(frozenset(), record.draft.typed))
    game.require_dice()
    return game


def _played(record: Record, action: actions.GameAction) -> Record:
    game, draft = record.game, record.draft
    match action:
        case actions.RollDice():
            return dataclasses.replace(record, game=game.roll(draft.held), played=now())
        case actions.ToggleHold(position):
            return _drafted(record, held=draft.held ^ {_checked(position, POSITIONS)})
        case actions.Enter(box, served):
            entered = with_dice(record).enter(box, served=served)
            return _moved(record, entered, Draft(held_at_entry=draft.held))
        case actions.TypeFace() | actions.EraseFace() | actions.ClearFaces():
            return _drafted(record, typed=_retyped(draft.typed, action))
        case actions.SeeTip():
            return dataclasses.replace(record, assisted=record.assisted | {game.seat})
        case actions.Write(seat):
            written = game.write(seat, action.written)
            same_turn = seat != game.seat == written.seat
            return _moved(record, written, draft._replace(undone=None) if same_turn else Draft())
        case actions.Correct():
            return _corrected(record, action)
        case actions.Undo():
            return _undone(record)
        case actions.SeeReview():  # real dice have no best moves to give away
            return dataclasses.replace(record, final=record.final or not game.setup.real_dice)
        case actions.CallLastRound():
            return _moved(record, game.apply(LastRound(game.furthest_round)), draft)
        case actions.EndGame():
            return _moved(record, game.apply(End()), draft)


def _corrected(record: Record, action: actions.Correct) -> Record:
    game, to = record.game, action.to
    if to and to.seat == action.seat:
        after = amendments.corrected(game, action.seat, action.box, to.written)
    else:
        after = amendments.erased(game, action.seat, action.box)
        after = after.write(to.seat, to.written) if to else after
    draft = record.draft if after.seat == game.seat else Draft()
    return dataclasses.replace(record, game=after, draft=draft, amended=now())


def _undone(record: Record) -> Record:
    game, draft = amendments.undone(record.game), record.draft
    if not amendments.cut_short(record.game):
        turn = amendments.turn_to_undo(record.game)
        draft = Draft(held=draft.held_at_entry)
        if turn.real_dice:  # they go back to being typed, so that the faces can be corrected too
            typed = turn.dice if turn.dice and turn.seat == game.seat else NOTHING_TYPED
            draft = Draft(typed=typed, undone=Written.of(turn))
    # Whoever a stand-in has played for since has seen dice that will come again.
    assisted = record.assisted | {
        number
        for number, (was, seat) in enumerate(zip(record.game.seats, game.seats, strict=True))
        if was.stand_in and (was.card, was.dice) != (seat.card, seat.dice)
    }
    return dataclasses.replace(record, game=game, draft=draft, assisted=assisted, amended=now())


def _retyped(before: Dice, action: actions.Typing) -> Dice:
    typed = list(before)
    match action:
        case actions.ClearFaces():
            return NOTHING_TYPED
        case actions.TypeFace(face):
            typed[typed.index(BLANK)] = _checked(face, FACES)
        case actions.EraseFace(None):
            typed[max((at for at in POSITIONS if typed[at]), default=0)] = BLANK
        case actions.EraseFace(int(position)):
            typed[_checked(position, POSITIONS)] = BLANK
    return tuple(typed)


def _checked(number: int, allowed: range) -> int:
    if number not in allowed:
        raise IllegalMove("A roll is five dice from 1 to 6.")
    return number


def _moved(record: Record, game: Game, draft: Draft) -> Record:
    return dataclasses.replace(record, game=game, draft=draft, played=now())


def _drafted(record: Record, **changes: Any) -> Record:
    return dataclasses.replace(record, draft=record.draft._replace(**changes))
