"""The records and the lessons in them: a few tabs, about one player and one rule set."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Tab, Tabs

from yahtzee_tui.engine import RULE_SETS, Player, RuleSet
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.names import default_name
from yahtzee_tui.ui.screens.dialog import Prompt, confirm
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.record_tabs import TABS, WAITING, RecordsTab, Subject
from yahtzee_tui.ui.widgets.controls import Chooser
from yahtzee_tui.views.words import rules_name


class RecordsScreen(Page):
    """A tab is mounted when it is first shown, and from then on only filled in anew.

    Nothing has the focus: the keys are the page's, and each tab says which of them it takes.
    """

    HEADING = N_("Records")
    CSS_PATH = "../records.tcss"
    BINDINGS: ClassVar = [
        Binding("down", "move(1)", N_("Choose from a list"), key_display="↑↓", show=False),
        Binding("up", "move(-1)"),
        Binding("pagedown", "page(1)", N_("Turn the page"), key_display="pgup pgdn", show=False),
        Binding("pageup", "page(-1)"),
        Binding("home", f"move({-sys.maxsize})"),
        Binding("end", f"move({sys.maxsize})"),
        Binding("enter,c", "do('resume')", N_("continue")),
        Binding("enter,s", "do('card')", N_("card")),
        Binding("enter", "do('play')", N_("play")),
        Binding("enter", "do('practise')", N_("practise")),
        Binding("v", "do('review')", N_("review"), tooltip=N_("Review a finished game")),
        Binding("x", "do('correct')", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("delete", "do('delete')", N_("delete"), tooltip=N_("Delete a game")),
        Binding("right", "next_tab(1)", N_("tabs"), key_display="←→", tooltip=N_("Next tab")),
        Binding("left,shift+tab", "next_tab(-1)"),
        Binding("tab", "next_tab(1)"),
        Binding("g", "do('guide')", N_("A guided first game"), show=False),
        Binding("z", "do('drills')", N_("Ten positions to practise"), show=False),
        Binding("p", "next_player", N_("player"), tooltip=N_("The next player")),
        Binding("k", "next_rules", N_("rules"), tooltip=N_("The next rule set")),
        Binding("n", "rename", N_("rename"), tooltip=N_("Rename a player, or merge two")),
    ]

    def __init__(self, tab: str = "scores") -> None:
        """`tab` is one of `TABS`, or "waiting" for the unfinished games alone."""
        super().__init__()
        self._kinds = WAITING if tab in WAITING else TABS
        self._shown, self._was_covered = tab, False
        self._subject = Subject("", self.app.settings.rules)
        with self.storage_faults():
            self._subject.rules = self.app.statistics.latest_rules(self._subject.rules)

    @property
    def rules(self) -> RuleSet:
        return self._subject.rules

    def compose_body(self) -> ComposeResult:
        self._tabs = {self._shown: self._kinds[self._shown](self, self._subject)}
        self._people, rule_sets = self._read_choices()
        titles = (Tab(Content(_(kind.TITLE)), id=key) for key, kind in self._kinds.items())
        row = Tabs(*titles, active=self._shown)
        self._player = Chooser({name: name for name in self._people}, self._subject.name, "player")
        self._rules = Chooser({each: rules_name(each) for each in rule_sets}, self.rules, "rules")
        row.can_focus = self._player.can_focus = self._rules.can_focus = False
        self._show_choosers()
        with Vertical(id="records"):
            yield row
            yield HorizontalGroup(self._player, self._rules, id="subject")
            yield Container(self._tab, id="tab")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "do":
            return self._tab.can(str(parameters[0]))
        return {
            "next_tab": len(self._kinds) > 1,
            "next_player": self._tab.BY_PLAYER and len(self._people) > 1,
            "next_rules": self._tab.BY_RULES,
            "rename": self._shown == "player",
        }.get(action, True)

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self) -> None:
        if self._was_covered:
            self._tab.reload()  # a card may have been corrected meanwhile, or a drill answered

    async def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        await self._turn_to(message.tabs.active)

    def on_click(self) -> None:
        self.set_focus(None)  # which closes a chooser's list

    def on_select_changed(self) -> None:
        self._subject.choose(self._player.selection or "", self._rules.selection or self.rules)
        self._tab.reload()

    async def action_next_tab(self, step: int) -> None:
        keys = list(self._kinds)
        await self._turn_to(keys[(keys.index(self._shown) + step) % len(keys)])
        self.query_one(Tabs).active = self._shown

    def action_move(self, step: int) -> None:
        self._tab.move(step)

    def action_page(self, step: int) -> None:
        self._tab.turn_page(step)

    async def action_do(self, what: str) -> None:
        if rest := getattr(self._tab, f"action_{what}")():
            await rest

    def action_next_player(self) -> None:
        self._player.action_turn(1)

    def action_next_rules(self) -> None:
        self._rules.action_turn(1)

    def action_rename(self) -> None:
        old = self._subject.name
        taken = set(map(name_key, self._people)) - {name_key(old)}

        def named(text: str | None) -> None:
            new = clean_name(text or "")
            if new and name_key(new) in taken:
                text = _("Merge {old} into {new}? This cannot be undone.", old=old, new=new)
                merge = partial(self._rename, old, new)
                confirm(self.app, text, no=_("Cancel"), yes=_("Merge"), then=merge)
            elif new:
                self._rename(old, new)

        prompt = _("Rename {name} in all games. A name that is in use merges the two.", name=old)
        self.app.push_screen(Prompt(prompt, old), named)

    @property
    def _tab(self) -> RecordsTab:
        return self._tabs[self._shown]

    async def _turn_to(self, key: str) -> None:
        if key == self._shown:
            return
        with self.app.batch_update():
            self._tab.leave()
            self._shown = key
            if key in self._tabs:
                self._tab.display = True
                self._tab.reload()
            else:
                self._tabs[key] = self._kinds[key](self, self._subject)
                await self.query_one("#tab").mount(self._tab)
            self._show_choosers()

    def _show_choosers(self) -> None:
        self._player.display, self._rules.display = self._tab.BY_PLAYER, self._tab.BY_RULES

    def _read_choices(self) -> tuple[list[str], list[RuleSet]]:
        """Whoever has games or usually plays here; the built-in rules, and any with games."""
        app, subject = self.app, self._subject
        usual = daily_player(app.settings.players, app.store)
        names, rule_sets = [], [*RULE_SETS.values(), app.settings.rules]
        with self.storage_faults():
            names = [*app.statistics.people(), *app.store.daily_players()]
            rule_sets += app.statistics.rule_sets()
        if not names or any(player.name == usual for player in app.settings.players):
            names.insert(0, usual)
        people: dict[str, str] = {}
        for name in names:
            people.setdefault(name_key(name), name)
        first = people.get(name_key(usual), names[0])
        subject.choose(people.get(name_key(subject.name), first), subject.rules)
        by_fingerprint = {each.fingerprint: each for each in (*rule_sets, subject.rules)}
        return list(people.values()), list(by_fingerprint.values())

    def _rename(self, old: str, new: str) -> None:
        """In the stored games, and among the remembered players."""
        with self.storage_faults():
            self.app.store.rename(old, new)
            self.app.change_settings(players=_renamed(self.app.settings.players, old, new))
            self._subject.choose(new, self.rules)
        self.refresh(recompose=True)


def _renamed(players: Sequence[Player], old: str, new: str) -> tuple[Player, ...]:
    """Two who are merged keep one seat, and a computer player gives up the name."""
    both, seats, found = {name_key(old), name_key(new)}, [], False
    for number, player in enumerate(players, start=1):
        if player.bot:
            is_namesake = name_key(player.name) == name_key(new)
            seats.append(Player("", player.bot, player.head_start) if is_namesake else player)
        elif name_key(player.name or default_name(number)) not in both:
            seats.append(player)
        elif not found:
            seats.append(Player(new, head_start=player.head_start))
            found = True
    return tuple(seats)
