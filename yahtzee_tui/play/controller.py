"""The game in progress: it takes a player's intent, applies it and saves it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from yahtzee_tui.engine import (
    Box,
    Choice,
    Dice,
    Game,
    Keep,
    Player,
    Position,
    Roll,
    RuleSet,
    Setup,
    errors,
)
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, POSITIONS, fresh_seed, positions_of
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.storage.errors import Behind, DamagedGame, NoSuchGame, StorageError
from yahtzee_tui.storage.games import GameStore, SavedGame
from yahtzee_tui.storage.record import BLANK, NOTHING_TYPED, Draft, Record, new_uid, now


class CaughtUp(Exception):
    """The intent was dropped: another window had played on, and the game is now as it left it."""


class Controller:
    """Each intent is applied and then stored, or raises IllegalMove or CaughtUp.

    When storing fails the game goes on, and `save_error` says why until a save succeeds.
    """

    def __init__(self, store: GameStore, record: Record) -> None:
        self.record = record
        self.saved: SavedGame | None = None
        self.save_error: StorageError | None = None
        self.passed_over: DamagedGame | None = None
        """A later game that `latest` could not open."""
        self._store = store

    @classmethod
    def new(
        cls,
        store: GameStore,
        rules: RuleSet,
        players: Sequence[Player],
        *,
        seed: int | None = None,
        real_dice: bool = False,
    ) -> "Controller":
        """A game that is first stored with its first move, so that an unplayed one is no litter."""
        setup = Setup(rules, tuple(players), fresh_seed() if seed is None else seed, real_dice)
        return cls(store, Record(Game.start(setup), seed_chosen=seed is not None))

    @classmethod
    def resume(cls, store: GameStore, game_id: int) -> "Controller":
        saved = store.load(game_id)
        controller = cls(store, saved.record)
        controller.saved = saved
        return controller

    @classmethod
    def latest(cls, store: GameStore) -> "Controller | None":
        """The unfinished game that was last played, of those that can be read.

        Raises DamagedGame if some wait, and none can be read.
        """
        damaged: DamagedGame | None = None
        for offset in range(store.count(unfinished_only=True)):  # singly: thousands may wait
            for summary in store.summaries(unfinished_only=True, limit=1, offset=offset):
                try:
                    controller = cls.resume(store, summary.id)
                except DamagedGame as error:
                    damaged = damaged or error
                except NoSuchGame:
                    continue
                else:
                    controller.passed_over = damaged
                    return controller
        if damaged:
            raise damaged
        return None

    @classmethod
    def daily(cls, store: GameStore, name: str) -> "Controller":
        """Today's game: the player's unfinished attempt if there is one, and else a new one."""
        day = today()
        with suppress(StorageError):
            if (game_id := store.unfinished_daily(name, day)) is not None:
                return cls.resume(store, game_id)
        return cls(store, daily_record(name, day))

    def rematch(self) -> "Controller":
        game = self.game
        return self.new(self._store, game.rules, game.players, real_dice=game.setup.real_dice)

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def held(self) -> frozenset[int]:
        return self.record.draft.held

    @property
    def typing(self) -> bool:
        """Whether the turn is that of a person with real dice."""
        return not self.game.finished and self.game.setup.types_dice(self.game.seat)

    @property
    def computers_turn(self) -> bool:
        return not self.game.finished and self.game.player.bot is not None

    @property
    def faces(self) -> Dice:
        """What the five dice show, with BLANK for one that is not rolled or typed yet."""
        return self.game.dice or self.record.draft.typed

    @property
    def position(self) -> Position:
        """What the person on turn is to decide on. Raises IllegalMove if there is nothing."""
        return self._with_dice().position

    @property
    def taken_back(self) -> tuple[Dice, Box] | None:
        """How this turn of real dice went before it was undone."""
        turns = {turn: (dice, box) for turn, dice, box in self.record.draft.taken_back}
        return turns.get(len(self.game.turns))

    def roll(self) -> None:
        self._require_person()
        if self.typing:
            raise errors.DiceNotTyped if BLANK in self.faces else errors.AllTyped
        self._change(game=self.game.roll(self.held))

    def toggle_hold(self, position: int) -> None:
        self._with_dice().require_roll_left()
        if position not in POSITIONS:
            raise errors.BadHold(position)
        self._change_draft(held=self.held ^ {position})

    def enter(self, box: Box) -> None:
        self._enter(self._with_dice(), box)

    def undo(self) -> None:
        if self.record.reviewed:
            raise errors.UndoClosed
        game, draft = self.game.undo(), self.record.draft
        if not game.setup.real_dice:
            self._change(game=game, draft=Draft(held=draft.held_at_entry))
            return
        # Real dice go back to being typed, so that the faces can be corrected too.
        number = len(game.turns)
        taken_back = (*draft.taken_back, (number, game.dice, self.game.turns[number].box))
        self._change(
            game=game.rewound(len(game.moves) - 1),
            draft=Draft(typed=game.dice, taken_back=taken_back),
        )

    def type_face(self, face: int) -> None:
        self._require_person()
        if BLANK not in self.faces:
            raise errors.AllTyped
        if face not in FACES:
            raise errors.BadDice(face)
        self._retype(self.faces.index(BLANK), face)

    def erase_face(self, position: int | None = None) -> None:
        """Blank the typed die at `position`, or else the last one."""
        if position is None:
            position = max((at for at, face in enumerate(self.faces) if face), default=0)
        self._retype(position, BLANK)

    def type_all(self, faces: Dice = NOTHING_TYPED) -> None:
        self._require_person()
        sound = len(faces) == DICE_COUNT and all(face in (BLANK, *FACES) for face in faces)
        if not (sound and self.typing):
            raise errors.BadDice(faces)
        if tuple(faces) != self.faces:
            self._change_draft(typed=tuple(faces))

    def computer_step(self, choose: Callable[[Position], Choice]) -> None:
        """One thing that an onlooker would see: a roll, a change of holds, or an entry.

        A step that comes late, when undo or another window has ended the turn, does nothing.
        """
        if not self.computers_turn:
            return
        game = self.game
        choice = choose(game.position) if game.dice else Keep(())
        if not isinstance(choice, Keep):
            self._enter(game, choice)
        elif (held := positions_of(game.dice, choice.faces, prefer=self.held)) != self.held:
            self._change_draft(held=held)
        else:
            self._change(game=game.roll(held))

    def mark_assisted(self) -> None:
        if not (self.game.finished or self.game.seat in self.record.assisted):
            self._change(assisted=self.record.assisted | {self.game.seat})

    def mark_reviewed(self) -> None:
        if not self.record.reviewed:
            self._change(reviewed=True, played=self.record.played)

    def retry_saving(self) -> None:
        if self.save_error:
            self._save()

    def _require_person(self) -> None:
        if self.game.finished:
            raise errors.GameOver
        if self.computers_turn:
            raise errors.ComputersTurn

    def _with_dice(self) -> Game:
        """The game with the person's dice on the table, typed ones included."""
        self._require_person()
        if self.typing and not self.game.dice:
            if BLANK in self.faces:
                raise errors.DiceNotTyped
            return self.game.apply(Roll(frozenset(), self.faces))
        self.game.require_dice()
        return self.game

    def _enter(self, game: Game, box: Box) -> None:
        draft = self.record.draft
        after = Draft(
            held_at_entry=draft.held_at_entry if game.player.bot else draft.held,
            taken_back=tuple(turn for turn in draft.taken_back if turn[0] > len(game.turns)),
        )
        self._change(game=game.enter(box), draft=after)

    def _retype(self, position: int, face: int) -> None:
        if position not in POSITIONS:
            raise errors.BadDice(position)
        self.type_all((*self.faces[:position], face, *self.faces[position + 1 :]))

    def _change_draft(self, **changes: Any) -> None:
        self._change(draft=replace(self.record.draft, **changes))

    def _change(self, **changes: Any) -> None:
        self.record = replace(self.record, **{"played": now(), **changes})
        self._save()

    def _save(self) -> None:
        try:
            self.saved = self._store.save(self.record, self.saved.revision if self.saved else 0)
            self.save_error = None
        except Behind as behind:
            self._catch_up(behind.game_id)
        except StorageError as error:
            self.save_error = error

    def _catch_up(self, game_id: int) -> None:
        try:
            self.saved = self._store.load(game_id)
        except (DamagedGame, NoSuchGame):
            # There is nothing sound to catch up with, so this window's game stands on its own.
            self.record, self.saved = replace(self.record, uid=new_uid()), None
            self._save()
        except StorageError as error:
            self.save_error = error
        else:
            self.record, self.save_error = self.saved.record, None
            raise CaughtUp
