"""What each intent does to a game's record. These functions only compute; the table keeps."""

from dataclasses import replace
from typing import Any

from yahtzee_tui.engine import (
    Choice,
    Dice,
    End,
    Game,
    IllegalMove,
    Keep,
    Leave,
    Roll,
    Series,
    Setup,
    Written,
    amendments,
)
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, POSITIONS, positions_of
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED, Draft, Record, new_uid, now
from yahtzee_tui.play import intents


def applied(record: Record, intent: intents.RecordIntent) -> Record:
    """Raises IllegalMove or BadInput."""
    game = record.game
    if isinstance(intent, intents.TurnIntent):
        _require_person(game)
    match intent:
        case intents.RollDice():
            if game.typing:
                raise (
                    IllegalMove("Type the five faces first, with the keys 1-6.")
                    if BLANK in faces(record)
                    else IllegalMove(
                        "All five dice are in: pick a box, or correct them with Backspace."
                    )
                )
            return replace(record, game=game.roll(record.draft.held))
        case intents.ToggleHold(position):
            with_dice(record).require_roll_left()
            if position not in POSITIONS:
                raise IllegalMove("The kept dice are not the dice on the table.")
            return _drafted(record, held=record.draft.held ^ {position})
        case intents.Enter(box, points):
            return _entered(
                record, (with_dice(record) if points is None else game).enter(box, points)
            )
        case intents.TypeFace() | intents.EraseFace() | intents.TypeDice():
            return _drafted(record, typed=_retyped(record, intent))
        case intents.SeeTip():
            return replace(record, assisted=record.assisted | {game.seat})
        case intents.Undo():
            return _undone(record)
        case intents.SeeReview():
            if not game.finished:
                raise IllegalMove("This game is not finished: play it to its end first.")
            return replace(record, final=not game.setup.real_dice)  # those have no review
        case intents.Correct(seat, box, written):
            return replace(record, game=amendments.corrected(game, seat, box, written))
        case End():
            return replace(record, game=game.apply(intent))
        case _ if record.daily:
            raise IllegalMove("The daily game is for its one player, from start to end.")
        case intents.Rename(seat, name):
            after = amendments.renamed(game, seat, name)
            names = game.players[seat].id, after.players[seat].name
            series = record.series and record.series.renamed(*names)
            return replace(record, game=after, series=series)
        case _:
            after = game.apply(intent)
            same_turn = (after.seat, after.typing) == (game.seat, game.typing)
            draft = record.draft if same_turn else Draft()
            return replace(record, game=after, draft=draft)


def computer_step(record: Record, choice: Choice) -> Record:
    """One thing that an onlooker would see: a change of holds, a roll, or an entry."""
    game, held = record.game, record.draft.held
    if not isinstance(choice, Keep):
        return _entered(record, game.enter(choice))
    wanted = positions_of(game.dice, choice.faces, prefer=held)
    if wanted == held:
        return replace(record, game=game.roll(held))
    seat = game.seats[game.seat]
    if seat.stand_in and not seat.helped:  # to one who now comes back, its holds are a tip
        record = replace(record, assisted=record.assisted | {game.seat})
    return _drafted(record, held=wanted)


def next_game(record: Record, seed: int) -> Record:
    """Fresh dice for those who stayed, and the next of them starts. A stand-in plays on."""
    game = record.game
    if not game.finished:
        raise IllegalMove("This game is not finished: play it to its end first.")
    stayed = [number for number, seat in enumerate(game.seats) if not seat.dropped]
    first = next((at for at, number in enumerate(stayed) if number > game.setup.first), 0)
    seats = [game.seats[number] for number in stayed]
    players = tuple(seat.player for seat in seats)
    setup = Setup(game.rules, players, seed, game.setup.real_dice, first)
    gone = (Leave(number, seat.stand_in) for number, seat in enumerate(seats) if seat.stand_in)
    series = record.standing
    if series.winners:
        series = Series(new_uid(), series.best_of if len(players) > 1 else None)
    return Record(Game.start(setup, gone), series=series)


def dated(before: Record, after: Record) -> Record:
    """`after` as played just now, unless it only amends a finished game."""
    return after if before.game.finished and after.game.finished else replace(after, played=now())


def faces(record: Record) -> Dice:
    """What the five dice show, with BLANK for one that is not rolled or typed yet."""
    return record.game.dice or record.draft.typed


def with_dice(record: Record) -> Game:
    """The game with this turn's dice, typed ones included. Raises IllegalMove without any."""
    game = record.game
    if game.typing and not game.dice:
        if BLANK in record.draft.typed:
            raise IllegalMove("Type the five faces first, with the keys 1-6.")
        return game.apply(Roll(frozenset(), record.draft.typed))
    game.require_dice()
    return game


def _require_person(game: Game) -> None:
    game.require_unfinished()
    if game.computer:
        raise IllegalMove("The computer is playing. Space skips ahead.")


def _drafted(record: Record, **changes: Any) -> Record:
    return replace(record, draft=record.draft._replace(**changes))


def _retyped(
    record: Record, intent: intents.TypeFace | intents.EraseFace | intents.TypeDice
) -> Dice:
    typed = list(record.draft.typed)
    match intent:
        case intents.TypeDice(given):
            typed = list(given)
        case intents.TypeFace(face):
            if BLANK not in typed:
                raise IllegalMove(
                    "All five dice are in: pick a box, or correct them with Backspace."
                )
            if face not in FACES:
                raise IllegalMove("A roll is five dice from 1 to 6.")
            typed[typed.index(BLANK)] = face
        case intents.EraseFace(None):
            typed[max((at for at in POSITIONS if typed[at]), default=0)] = BLANK
        case intents.EraseFace(int(position)):
            if position not in POSITIONS:
                raise IllegalMove("A roll is five dice from 1 to 6.")
            typed[position] = BLANK
    if not record.game.typing or len(typed) != DICE_COUNT or not set(typed) <= {BLANK, *FACES}:
        raise IllegalMove("A roll is five dice from 1 to 6.")
    return tuple(typed)


def _undone(record: Record) -> Record:
    game = record.game
    if record.final:
        raise IllegalMove("The review has been opened, so this game is final.")
    if amendments.cut_short(game):
        return replace(record, game=amendments.undone(game))
    turn = amendments.turn_to_undo(game)
    if not turn.real_dice:
        draft = Draft(held=record.draft.held_at_entry)
        return replace(record, game=amendments.undone(game), draft=draft)
    draft = Draft(typed=turn.dice or NOTHING_TYPED, undone=Written.of(turn))
    return replace(record, game=amendments.undone(game), draft=draft)


def _entered(record: Record, game: Game) -> Record:
    held = record.draft.held_at_entry if game.turns[-1].by_computer else record.draft.held
    return replace(record, game=game, draft=Draft(held_at_entry=held))
