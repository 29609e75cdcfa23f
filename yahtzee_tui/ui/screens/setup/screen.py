"""The setup screen's actions and picture."""

from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import rules_name, rules_summary, with_default_names
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import SMALLEST, TOP
from yahtzee_tui.ui.picture import Line, Picture, Span, beside, padded, shortened, wrapped
from yahtzee_tui.ui.screens.form import Form
from yahtzee_tui.ui.screens.setup.options import options
from yahtzee_tui.ui.screens.setup.seats import SEATS_WIDTH, Seats
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.controls import button, chooser, cycled, heading
from yahtzee_tui.ui.widgets.field import NameField
from yahtzee_tui.ui.widgets.lettering import lettered

_WIDTH = SMALLEST.width - 2
_OPTIONS_WIDTH = _WIDTH - SEATS_WIDTH - 1
_VALUE_WIDTH = 14
_RULES_WIDTH = 24
_LIST_HEIGHT = 7
_RULES = "change_rules()"
_BUTTON_KEYS = {"continue": "c", "waiting": "w", "daily": "d", "records": "r"}


class SetupScreen(Form):
    PAINTS_NOTICE = True
    BINDINGS = bind({"a,plus": "add", **{key: action for action, key in _BUTTON_KEYS.items()}})

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.rules)
        self.control = "play"
        self._remembered = settings.players
        self._seats = Seats(settings.players)
        self._to_continue: Controller | None = None
        self._waiting = 0

    def on_screen_resume(self) -> None:
        if self._remembered != self.app.settings.players:  # the records can rename a player
            self._remembered = self.app.settings.players
            self._seats, self.control = Seats(self._remembered), "play"
        with self.acting():
            self._to_continue, self._waiting = None, 0
            self._waiting = self.app.store.count(unfinished_only=True)
            self._to_continue = self.app.games.to_continue()

    def controls(self) -> list[list[str]]:
        settings = [[option.action] for option in options()]
        return [*self._seats.controls(), *settings, [_RULES], list(self._buttons())]

    def field(self) -> NameField | None:
        return self._seats.field(self.control)

    async def action_press(self) -> None:
        if self.field():
            self.action_play()
        else:
            await super().action_press()

    def action_back(self) -> None:
        self.control = "play"

    def action_add(self) -> None:
        self._seats.add()
        self.action_name(len(self._seats) - 1)

    def action_name(self, at: int) -> None:
        self.control = f"name({at})"

    def action_change_kind(self, at: int, step: int = 1) -> None:
        self._seats.change_kind(at, step)
        self._keep_focus(f"change_kind({at})")

    def action_move(self, at: int, step: int) -> None:
        self._keep_focus(f"move({at}, {step})", f"move({self._seats.move(at, step)}, {step})")

    def action_drop(self, at: int) -> None:
        self._seats.remove(at)
        self.ignore_second_click()
        self.control = "play"

    def action_change_rules(self, step: int = 1) -> None:
        self.rules = cycled(list(RULE_SETS.values()), self.rules, step)
        self._keep_focus(_RULES)

    def action_change_option(self, key: str, step: int = 1) -> None:
        option = next(option for option in options() if option.key == key)
        value = cycled(list(option.values), option.value_in(self.app.settings), step)
        self.app.change_settings(**{key: value})
        self._keep_focus(option.action)
        self.notice = Span(next(new.about for new in options() if new.key == key), Ink.MUTED)

    def action_play(self) -> None:
        players, real_dice = with_default_names(self._seats.players), self.app.settings.real_dice
        controller = Controller.new(self.app.store, self.rules, players, real_dice=real_dice)
        self._leave_for(controller)

    def action_daily(self) -> None:
        self._leave_for(self.app.games.daily(self._daily_player))

    def action_continue(self) -> None:
        if controller := self.app.games.to_continue():
            self.app.show_game(controller)
        else:
            self.notice = Span(_("No unfinished game is waiting."), Ink.BAD)

    def action_waiting(self) -> None:
        from yahtzee_tui.ui.screens.records import WaitingScreen

        self.app.push_screen(WaitingScreen(self.rules))

    def action_records(self) -> None:
        from yahtzee_tui.ui.screens.records import RecordsScreen

        self.app.push_screen(RecordsScreen(self.app.statistics.latest_rules()))

    def top_aside(self) -> str:
        return ""

    def hints(self) -> list[Hint]:
        enter = _("play") if self.field() or self.control == "play" else _("choose")
        moving = [Hint("enter", enter, "press"), Hint("tab", _("next"), "next_control(1)")]
        if self.field():
            return [*moving, Hint("F1", _("help"), "help"), Hint("ctrl+q", _("quit"), "app.quit")]
        return [
            *moving,
            *[Hint("c", _("continue"), "continue", spare=True)] * bool(self._to_continue),
            *[Hint("w", _("unfinished"), "waiting", spare=True)] * self._others_wait,
            Hint("d", _("daily"), "daily", spare=True),
            Hint("r", _("records"), "records", spare=True),
            *self.last_hints(),
        ]

    def paint(self, picture: Picture) -> None:
        spare = picture.height - SMALLEST.height
        air = 1 + min(2, spare // 6)
        x = (picture.width - _WIDTH) // 2
        y = TOP + (spare - 3 * (air - 1)) // 2
        logo = lettered("YAHTZEE", self.app.look.solid, gold=[0])
        message = self.notice or Span(shortened(self._about(), _WIDTH), Ink.MUTED)
        told = wrapped(message.text, _WIDTH, message.ink)
        if len(told) > 1:  # too long for its own line, it takes the place of the name
            picture.put_centred(y + 1, *told[: len(logo) - 1])
        else:
            picture.put_centred(y, *logo)
        y += len(logo) + air
        picture.put(x, y, heading(_("Players"), SEATS_WIDTH - 2), *self._seats.lines(self.control))
        picture.put(x + _WIDTH - _OPTIONS_WIDTH, y, *self._option_lines())
        y += _LIST_HEIGHT + 1 + air
        picture.put(x, y, *self._rules_lines())
        y += 1 + air
        picture.put_centred(y, *self._button_lines())
        if len(told) == 1:
            picture.put_centred(y + 3, *told)

    @property
    def _others_wait(self) -> bool:
        """Whether any stored game is unfinished, besides the one that Continue offers."""
        return self._waiting > bool(self._to_continue and self._to_continue.saved)

    @property
    def _daily_player(self) -> str:
        return daily_player(self._seats.players, self.app.store)

    def _keep_focus(self, control: str, moved_to: str | None = None) -> None:
        """The keyboard stays on a control that it is using. After a click, Enter still plays."""
        self.control = (moved_to or control) if self.control == control else "play"

    def _leave_for(self, controller: Controller) -> None:
        self.app.change_settings(players=self._seats.players, rules=self.rules)
        self.app.show_game(controller)

    def _buttons(self) -> dict[str, str]:
        buttons = {"play": _("Play")}
        if self._to_continue:
            buttons["continue"] = _("Continue")
        if self._others_wait:
            buttons["waiting"] = _("Unfinished")
        return buttons | {"daily": _("Daily game"), "records": _("Records")}

    def _button_lines(self) -> list[Line]:
        buttons = self._buttons()
        width = min(19, (_WIDTH + 1) // len(buttons) - 1)
        keys = {} if self.field() else _BUTTON_KEYS  # in a name, letters are text
        drawn = []
        for action, label in buttons.items():
            ink = Ink.ACCENT if action == "play" else Ink.PLAIN
            drawn.append(
                button(label, action, width, ink, self.control == action, keys.get(action))
            )
        return beside(drawn)

    def _option_lines(self) -> list[Line]:
        lines = [heading(_("Settings"), _OPTIONS_WIDTH)]
        for option in options():
            value, action = option.values[option.value_in(self.app.settings)], option.action
            label = Span(padded(option.label, _OPTIONS_WIDTH - _VALUE_WIDTH), action=action)
            lines.append([label, *chooser(value, _VALUE_WIDTH, action, self.control == action)])
        return lines

    def _rules_lines(self) -> list[Line]:
        choice = chooser(rules_name(self.rules), _RULES_WIDTH, _RULES, self.control == _RULES)
        return [
            [Span(_("Rules") + "  ", Ink.ACCENT), *choice],
            [Span(shortened(rules_summary(self.rules), _WIDTH), Ink.MUTED)],
        ]

    def _about(self) -> str:
        """A line on the control that has the focus; or else on the game that can be continued."""
        if self.control == "daily":
            return _("The same dice for everyone today. {name} plays.", name=self._daily_player)
        about = {option.action: option.about for option in options()}
        about["records"] = _("High scores, past games and statistics.")
        about["waiting"] = _("Choose among the unfinished games.")
        text = about.get(self.control or "") or self._seats.about(self.control)
        if text or not self._to_continue or self.control not in {"play", "continue"}:
            return text
        game = self._to_continue.game
        return _(
            "To continue: round {round}/{rounds}, {names}",
            round=game.round,
            rounds=game.rounds,
            names=", ".join(player.name for player in game.players),
        )
