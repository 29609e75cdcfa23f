"""The panel of seats: before the first game, between games, and in the middle of one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from math import ceil
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from yahtzee_tui.engine import Refusal, RuleSet
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.rule_description import rules_to_json
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.seating import players_to_remember
from yahtzee_tui.play.table import KEYBOARD, Table
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.rule_files import list_rule_files
from yahtzee_tui.ui.screens.pick import Item, Pick
from yahtzee_tui.ui.screens.table_page import TablePage
from yahtzee_tui.ui.themes import coloured
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.qr import qr_code
from yahtzee_tui.views import offers
from yahtzee_tui.views.help import rule_groups, rules_summary
from yahtzee_tui.views.seats import Panel, SeatView, SettingView, panel

if TYPE_CHECKING:
    from yahtzee_tui.net.hosting import Hosting

_WIDEST, _PANEL_WIDTH = 110, 42  # as in the stylesheet
_BAR_LINES = 2
_MOST_COMPLAINTS = 3
_EDITOR = "editor"
_KEYS: dict[type, str] = {
    actions.AddPerson: "a",
    actions.AddComputer: "m",
    actions.SetSeries: "b",
    actions.NewLink: "+",
}


class _Row(NamedTuple):
    id: str
    key: str
    text: Content
    choose: Callable[[], object] | None
    """None for a row that is only read."""
    turn: Callable[[int], object] | None = None
    ends_group: bool = False


class LobbyScreen(TablePage):
    """It lays out `views.seats.panel` as one list, above the button that starts the game."""

    CSS_PATH = TablePage.STYLES / "setup.tcss"
    BINDINGS: ClassVar = [
        Binding("enter", "go", N_("start"), tooltip=N_("Start the game")),
        Binding("1", "row('1')", N_("player"), key_display="1-6", tooltip=N_("All about a player")),
        *(Binding(key, f"row('{key}')") for key in "23456"),
        Binding("a", "row('a')", N_("add"), tooltip=N_("Add a person")),
        Binding("m", "row('m')", N_("Add a computer"), show=False),
        Binding("k", "row('k')", N_("Choose the rule set"), show=False),
        Binding("b", "row('b')", N_("Play a series, or single games"), show=False),
        Binding(
            "n",
            "rename",
            N_("rename"),
            tooltip=N_("Rename the player under the cursor, or yourself"),
        ),
        Binding("delete", "remove", N_("Remove the player under the cursor"), show=False),
        Binding("plus", "row('+')", N_("Invite other devices"), show=False),
        Binding("i", "code", N_("QR code"), tooltip=N_("Show the QR code alone, or hide it")),
        Binding("up", "to_list('last')"),
        Binding("down", "to_list('first')"),
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._opened_at = _stage(controller.table)
        self._rows: list[_Row] = []
        self._code_alone = False

    def compose_body(self) -> ComposeResult:
        self._list = OptionList(classes="coloured")
        self._go = Button("", "go", primary=True, id="go")
        self._rows = []
        with Vertical(id="lobby"):
            yield Static(id="link")
            with Horizontal():
                with Vertical(id="panel"):
                    yield Static(id="notices")
                    yield self._list
                    yield VerticalGroup(Static(id="about"), self._go, id="foot")
                yield Static(id="code")

    def on_mount(self) -> None:
        self.controller.start()
        self.set_focus(self._go)

    def top_line(self) -> list[Span]:
        title = _("Play together") if self.table.shared else _("Players and rules")
        return [Span(title, "strong")]

    def changed(self, before: Table) -> None:
        """The first screen remembers what is chosen. Hosting must not cost a family its names."""
        was, now = _choices(before), _choices(self.table)
        if self.table.shared and sum(not each.bot for each in self.app.settings.players) > 1:
            now.pop("players", None)
        changes = {key: value for key, value in now.items() if value != was.get(key)}
        if changes and self.controller.device == KEYBOARD and not self.table.game:
            self.app.change_settings(**changes)
        self.redraw()

    def redraw(self) -> None:
        if _stage(self.table) != self._opened_at:
            self.make_way()
            return
        self._panel = view = panel(self.viewpoint, self._strengths())
        self._show_rows(list(self._rows_of(view)))
        back = _("Back to the game") if self.table.game else _("Waiting")
        self._go.label = Content(view.start.label if view.start else back)
        self._go.display = bool(view.start or self.table.game)
        if not self._go.display and self.focused is not self._list:
            self.action_to_list("first")
        notices = [text for text, _urgent in self.notice_texts()]
        if self._hosting and self._hosting.only_this_machine:
            notices.append(Content.styled(_("Only this machine can open the link."), "$text-muted"))
        about = view.status or ("" if self.table.game else rules_summary(self.rules))
        for name, text in {"notices": Content("\n").join(notices), "about": Content(about)}.items():
            self.query_one(f"#{name}", Static).update(text)
            self.query_one(f"#{name}").display = bool(text)
        self._show_link()
        self.update_bars()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "row":
                return any(row.key == parameters[0] and row.choose for row in self._rows)
            case "code":
                return bool(self._link()) and not self.has_class("-code-beside")
            case "go":
                return self._go.display
        return True

    def shows(self, action: str) -> bool:
        return action != "go" or not self.table.game

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        for row in self._rows:
            if row.id == message.option_id and row.choose:
                self.set_focus(self._go if self._go.display else self._list)
                row.choose()

    def action_go(self) -> None:
        if self._panel.start:
            self.press(self._panel.start)
        else:
            self.action_back()

    def action_back(self) -> None:
        if self._code_alone:
            self.action_code()
        elif self.table.record:
            self.app.sit_at(self.controller)
        else:
            self.app.leave_table()

    def action_row(self, key: str) -> None:
        for row in self._rows:
            if row.key == key and row.choose:
                row.choose()

    def action_rename(self) -> None:
        own = [seat for seat in self._panel.seats if seat.mine]
        self._press_for([*self._seats_in_focus(), *own], actions.Rename)

    def action_remove(self) -> None:
        self._press_for(self._seats_in_focus(), actions.Remove)

    def action_to_list(self, end: str) -> None:
        self.set_focus(self._list)
        self._list.highlighted = 0 if end == "first" else len(self._rows) - 1

    def action_turn(self, step: int) -> None:
        if (row := self._row_in_focus()) and row.turn:
            row.turn(step)

    def action_code(self) -> None:
        self._code_alone = not self._code_alone
        self._show_link()
        if self._code_alone and not self.has_class("-code-alone"):
            self._code_alone = False
            self.tell(_("The QR code needs a larger window."))

    def _rows_of(self, view: Panel) -> Iterator[_Row]:
        keys = chain(map(str, range(1, MAX_PLAYERS + 1)), repeat(""))
        seats = [*map(self._seat_row, view.seats, keys)]
        additions = [*map(self._button_row, view.additions)]
        others = [*map(self._button_row, view.endings), *self._link_rows(view)]
        groups = [seats, additions, [*self._setting_rows(view)], others]
        if self.size_class == "-narrow":
            groups = [seats + additions, groups[2] + others]
        for *rows, last in (filled := [group for group in groups if group]):
            yield from rows
            yield last._replace(ends_group=last is not filled[-1][-1])

    def _setting_rows(self, view: Panel) -> Iterator[_Row]:
        width = 2 + max(map(len, [_("Rules"), *(setting.label for setting in view.settings)]))
        choose_rules = self._pick_rules if view.can_choose_rules else None
        if view.rules:
            yield _Row("rules", "k", _labelled(_("Rules"), view.rules, width), choose_rules)
        for setting in view.settings:
            yield self._setting_row(setting, width)

    def _link_rows(self, view: Panel) -> Iterator[_Row]:
        if len(view.access) > 1:
            menu = offers.Button(_("The link, and who gets in"), choices=view.access)
            yield self._button_row(menu)
        else:
            yield from map(self._button_row, view.access)
        if self._hosting and len(self._hosting.hosts) > 1 and not self._hosting.url:
            yield _Row("address", "", Content(_("Try another address")), self._next_address)

    def _seat_row(self, seat: SeatView, key: str) -> _Row:
        name = coloured(seat.name, seat.colour) if seat.playing else Content(seat.name)
        note = Content.styled(seat.note, "$text-error" if seat.absent else "$text-muted")
        menu = partial(self.press, offers.Button(seat.name, choices=seat.buttons))
        return _Row(
            f"seat {seat.id}", key, Content("  ").join([name, note]), menu if seat.buttons else None
        )

    def _button_row(self, button: offers.Button) -> _Row:
        action = button.action or (button.choices[0].action if button.choices else None)
        key = _KEYS.get(type(action), "")
        return _Row(button.label, key, Content(button.label), partial(self.press, button))

    def _setting_row(self, setting: SettingView, width: int) -> _Row:
        text, choices = _labelled(setting.label, setting.value, width), setting.choices
        if not choices:
            return _Row(setting.label, "", text, None)

        def turn(step: int) -> None:
            now = [each.chosen for each in choices].index(True)
            self.press(choices[(now + step) % len(choices)])

        menu = partial(self.press, offers.Button(setting.label, choices=choices))
        choose = partial(turn, 1) if len(choices) == 2 else menu
        return _Row(setting.label, _KEYS.get(type(choices[0].action), ""), text, choose, turn)

    def _show_rows(self, rows: list[_Row]) -> None:
        """The cursor stays on its row, wherever that has gone."""
        before, self._rows = self._rows, rows
        if [*map(_look, rows)] == [*map(_look, before)]:
            return
        options: list[Option | None] = []
        for row in rows:
            key = Content.styled(f"{row.key if row.choose else '':1} ", "bold $text-primary")
            options.append(Option(key + row.text, row.id))
            if row.ends_group:
                options.append(None)
        at, ids = self._list.highlighted, [row.id for row in rows]
        self._list.set_options(options)
        if at is not None:
            same = before[at].id
            self._list.highlighted = ids.index(same) if same in ids else min(at, len(ids) - 1)

    def _row_in_focus(self) -> _Row | None:
        at = self._list.highlighted
        return self._rows[at] if self.focused is self._list and at is not None else None

    def _seats_in_focus(self) -> list[SeatView]:
        row = self._row_in_focus()
        return [seat for seat in self._panel.seats if row and row.id == f"seat {seat.id}"]

    def _press_for(self, seats: list[SeatView], kind: type) -> None:
        """The first of them that has such a button."""
        buttons = (each for seat in seats for each in seat.buttons if isinstance(each.action, kind))
        if button := next(buttons, None):
            self.press(button)

    def _strengths(self) -> dict[str, float]:
        with suppress(Unavailable):
            return self.app.statistics.strengths(
                (each.name for each in self.table.seated), self.rules
            )
        return {}

    def _pick_rules(self) -> None:
        folder = list_rule_files()
        if folder.bad_files:
            self.complain(" ".join(map(say, folder.bad_files[:_MOST_COMPLAINTS])))
        usual, *others = (
            (offer.rules, Item(offer.name, offer.summary, "" if number else group.title))
            for group in rule_groups([*folder.rule_sets.values(), self.rules])
            for number, offer in enumerate(group.offers)
        )
        editor = Item(_("Make your own rules"), _("Start from any rule set, and change it."))
        items: dict[RuleSet | str, Item] = dict([usual, (_EDITOR, editor), *others])
        self.app.push_screen(Pick(_("Choose the rule set"), items, self.rules), self._rules_picked)

    def _rules_picked(self, rules: RuleSet | str | None) -> None:
        if isinstance(rules, RuleSet):
            self.send(actions.SetRules(rules_to_json(rules)))
        elif rules:
            self.app.open("rule editor", self.rules, self._rules_picked)

    @property
    def _hosting(self) -> "Hosting | None":
        together = self.app.together
        return together.hosting if together and together.hosting.serves(self.controller) else None

    def _next_address(self) -> None:
        async def step(hosting: "Hosting") -> str:
            try:
                await hosting.next_address()
            except Refusal as refusal:
                return say(refusal)
            return ""

        if hosting := self._hosting:
            self.when_done(
                step(hosting), lambda fault: self.complain(fault) if fault else self.redraw()
            )

    def _link(self) -> str:
        """The table's; or while this device is handing a seat over, the one that takes it."""
        link = self.app.together.link_to(self.controller) if self.app.together else ""
        codes = [each.code for each in self.table.handovers]
        return f"{link}#{codes[-1]}" if link and codes else link

    def _show_link(self) -> None:
        """The code stands beside the panel where there is room; or else alone, on request."""
        link, size = self._link(), self.app.size
        width, height = min(size.width, _WIDEST), size.height - _BAR_LINES
        link_lines = ceil(len(link) / max(width - 2, 1))
        beside = link and qr_code(link, self.app, width - _PANEL_WIDTH, height - link_lines)
        alone = link and self._code_alone and not beside and qr_code(link, self.app, width, height)
        self.update_classes(
            {"-linked": bool(link), "-code-beside": bool(beside), "-code-alone": bool(alone)}
        )
        self.query_one("#link", Static).update(Content(link))
        self.query_one("#code", Static).update(beside or alone or "")


def _look(row: _Row) -> object:
    return row.id, row.key, row.text.plain, row.text.spans, row.ends_group, bool(row.choose)


def _stage(table: Table) -> object:
    """It changes when a game begins or ends, or its last round is called."""
    return table.record and table.record.uid, table.game and table.game.rounds


def _choices(table: Table) -> dict[str, object]:
    """What the first screen remembers of a table."""
    choices = {"rules": table.rules, "real_dice": table.real_dice, "best_of": table.best_of}
    players = players_to_remember(table)
    return {**choices, "players": players} if players else {**choices}


def _labelled(label: str, value: str, width: int) -> Content:
    return Content.assemble((label.ljust(width), "$text-muted"), value)
