"""The list of players being put together."""

from collections.abc import Sequence
from dataclasses import dataclass

from yahtzee_tui.engine import Level, Player
from yahtzee_tui.engine.errors import PlayerCount
from yahtzee_tui.engine.players import MAX_PLAYERS, clean_name
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import level_name, with_default_names
from yahtzee_tui.ui.picture import Line, Span
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import chip, chooser, cycled
from yahtzee_tui.ui.widgets.field import NameField

SEATS_WIDTH = 49
_KIND_WIDTH = 17
_KINDS = (None, *Level)


@dataclass
class _Seat:
    name: NameField
    bot: Level | None = None


class Seats:
    def __init__(self, players: Sequence[Player]) -> None:
        self._seats = [_Seat(NameField(player.name), player.bot) for player in players]

    def __len__(self) -> int:
        return len(self._seats)

    @property
    def players(self) -> tuple[Player, ...]:
        """As typed: an empty name is still empty."""
        return tuple(Player(clean_name(seat.name.text), seat.bot) for seat in self._seats)

    def add(self) -> None:
        if len(self) == MAX_PLAYERS:
            raise PlayerCount(MAX_PLAYERS + 1)
        self._seats.append(_Seat(NameField()))

    def remove(self, at: int) -> None:
        if len(self) == 1:
            raise PlayerCount(0)
        del self._seats[at]

    def move(self, at: int, step: int) -> int:
        """Gives the seat's new place. Past one end is the other."""
        to = (at + step) % len(self)
        self._seats.insert(to, self._seats.pop(at))
        return to

    def change_kind(self, at: int, step: int) -> None:
        self._seats[at].bot = cycled(_KINDS, self._seats[at].bot, step)

    def field(self, control: str | None) -> NameField | None:
        named = (seat.name for at, seat in enumerate(self._seats) if control == _controls(at)[0])
        return next(named, None)

    def controls(self) -> list[list[str]]:
        rows = [_controls(at)[: None if len(self) > 1 else 2] for at in range(len(self))]
        return rows + [["add"]] * (len(self) < MAX_PLAYERS)

    def about(self, control: str | None) -> str:
        """What the control does, if it is one of a seat."""
        texts = (
            _("Type a name, or leave the one that is offered."),
            _("A person, or a computer player from easy to perfect."),
            _("Move this player up."),
            _("Move this player down."),
            _("Remove this player."),
        )
        about = {
            action: text
            for at in range(len(self))
            for action, text in zip(_controls(at), texts, strict=True)
        }
        return about.get(control or "", "")

    def lines(self, focus: str | None) -> list[Line]:
        lines = []
        for at, player in enumerate(with_default_names(self.players)):
            name, kind, *buttons = _controls(at)
            bot = player.bot
            kind_text = _("Bot: {level}", level=level_name(bot)) if bot else _("Person")
            line = [
                Span(f"{at + 1} ", Ink.MUTED),
                *self._seats[at].name.line(player.name, focus == name, name),
                Span(" "),
                *chooser(kind_text, _KIND_WIDTH, kind, focus == kind),
            ]
            if len(self) > 1:
                line.append(Span(" "))
                line += [
                    Span(f"{sign} ", Ink.FOCUS if focus == action else Ink.MUTED, action)
                    for sign, action in zip("▲▼×", buttons, strict=True)
                ]
            lines.append(line)
        if len(self) < MAX_PLAYERS:
            lines.append([Span("  "), *chip(_("Add a player"), "add", "+", focus == "add")])
        return lines


def _controls(at: int) -> list[str]:
    return [f"name({at})", f"change_kind({at})", f"move({at}, -1)", f"move({at}, 1)", f"drop({at})"]
