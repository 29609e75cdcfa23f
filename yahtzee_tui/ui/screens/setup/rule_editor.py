"""Making a rule set of one's own from any other."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Select, Static

from yahtzee_tui.engine import RULE_SETS, Box, RuleSet
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.refusal import BadInput as BadValue
from yahtzee_tui.engine.rule_description import (
    BOX_KEYS,
    MAX_RULES_NAME_LENGTH,
    RULE_KEYS,
    build_rules,
    describe,
)
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.rule_files import (
    RuleFileError,
    RuleFolder,
    RulesNameTaken,
    list_rule_files,
    save_rules,
)
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.form import Form, FormPage
from yahtzee_tui.ui.screens.setup.starting import start_game
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.controls import Chooser, Field, NameInput
from yahtzee_tui.ui.widgets.waiting import PROGRESS_SECONDS, progress_line
from yahtzee_tui.views.rule_files import rule_file_text
from yahtzee_tui.views.help import Plain, rule_label as rule_key_label, value_label as rule_value_label
from yahtzee_tui.views.words import box_label, decimal, rules_name

_PAUSE_SECONDS = 0.6  # of no change, before solving
_FIXED = "fixed"
_FIRST_FIXED_POINTS = 25


def rule_set_labels(folder: RuleFolder, chosen: RuleSet) -> dict[RuleSet, str]:
    """The built-in rule sets, the folder's, and the chosen one even if it has no file there."""
    rule_sets = [*RULE_SETS.values(), *folder.rule_sets.values(), chosen]
    return {rules: rules_name(rules) for rules in rule_sets}


class RuleEditorScreen(FormPage):
    """The controls' ids are the keys of a rule file. Saved rules become the chosen ones."""

    HEADING = N_("Your own rules")
    AUTO_FOCUS = "#origin"
    BINDINGS: ClassVar = [Binding("ctrl+s", "save", N_("save"))]

    def __init__(self, origin: RuleSet) -> None:
        super().__init__()
        self._origin, self._description = origin, describe(origin)
        self._wanted = ""
        self._averages: dict[str, float] = {}  # by fingerprint, as is what is wanted

    @property
    def rules(self) -> RuleSet:
        try:
            return self._built()
        except BadValue:
            return self._origin

    def compose_body(self) -> ComposeResult:
        origins = rule_set_labels(list_rule_files(), self._origin)
        name = NameInput(self._description["name"], MAX_RULES_NAME_LENGTH, id="name")
        name.placeholder = _("Our rules")
        with Vertical(id="page"):
            with Form():
                yield Field(_("Start from"), Chooser(origins, self._origin, id="origin"))
                yield Field(_("Name"), name)
                yield Static(_("Bonuses"), classes="title")
                yield from (Field(rule_key_label(key), self._control(key)) for key in RULE_KEYS)
                yield Static(_("Boxes"), classes="title")
                for box in self._origin.lower_boxes:
                    field = Field(box_label(self._origin, box), *self._box_controls(box))
                    yield field.add_class("points")
            yield Static(id="about")
            with HorizontalGroup(classes="buttons"):
                yield Button(_("Save and play"), "play", primary=True)
                yield Button(_("Save"), "save")

    def on_mount(self) -> None:
        self._show_average()

    @on(Select.Changed, "#origin")
    async def _start_again(self, message: Select.Changed) -> None:
        assert isinstance(message.value, RuleSet)
        typed = self._description["name"] if self._description["name"] != self._origin.name else ""
        self._origin, self._description = message.value, describe(message.value)
        self._description["name"] = typed or self._description["name"]
        await self.recompose()
        self.set_focus(self.query_one("#origin"))
        self._show_average()

    @on(Select.Changed)
    @on(Input.Changed)
    def _changed(self, message: Select.Changed | Input.Changed) -> None:
        key = str(message.control.id)
        value: object = message.value
        if key.startswith("way-"):
            key = key.removeprefix("way-")
            points = self.query_one(f"#{key}", Input)
            points.disabled = value != _FIXED
            with points.prevent(Input.Changed):
                points.value = "" if points.disabled else str(_FIRST_FIXED_POINTS)
            value = points.value if value == _FIXED else value
        if key != "name" and isinstance(value, str) and value.isdecimal():
            value = int(value)
        if key in self._description:
            self._description[key] = value
        elif key in self._description["points"]:
            self._description["points"][key] = value
        self._show_average()

    @on(Input.Submitted)
    def action_play(self) -> None:
        self._save(play=True)

    def action_save(self) -> None:
        self._save(play=False)

    def action_back(self) -> None:
        if self._description == describe(self._origin):
            self.dismiss()
        else:
            text = _("Leave without saving these rules?")
            confirm(self.app, text, no=_("Keep editing"), yes=_("Leave"), then=self._leave)

    def _leave(self) -> None:
        self.dismiss()

    def _control(self, key: str) -> Widget:
        values, value = RULE_KEYS[key], self._description[key]
        if not values.words:
            return _number_input(key, value)
        offered: list[Plain] = [*values.numbers, *values.words]
        return Chooser({each: rule_value_label(key, each) for each in offered}, value, id=key)

    def _box_controls(self, box: Box) -> Iterator[Widget]:
        value = self._description["points"][box]
        fixed = value not in BOX_KEYS["pays"].words
        ways = {_FIXED: _("Points")} | {
            way: rule_value_label("pays", way) for way in BOX_KEYS["pays"].words
        }
        yield Chooser(ways, _FIXED if fixed else value, id=f"way-{box}")
        points = _number_input(box, value if fixed else "")
        points.disabled = not fixed
        yield points

    def _built(self) -> RuleSet:
        """Raises BadValue."""
        name = clean_name(self._description["name"]) or _("Our rules")
        return build_rules(self._description | {"name": name})

    def _fault_text(self, error: BadValue) -> str:
        return str(error)

    def _save(self, play: bool, overwrite: bool = False) -> None:
        try:
            rules = self._built()
            save_rules(rules, overwrite=overwrite)
        except BadValue as error:
            self.complain(str(error))
        except RulesNameTaken as error:
            text = _("There are rules called {name} already. Replace them?", name=error.name)
            overwriting = partial(self._save, play, overwrite=True)
            confirm(self.app, text, no=_("Cancel"), yes=_("Replace"), then=overwriting)
        except RuleFileError as error:
            self.complain(rule_file_text(error))
        else:
            self.app.change_settings(rules=rules)
            if play:
                start_game(self, self.app.settings.players)
            else:
                self.dismiss()

    def _show_average(self) -> None:
        about = self.query_one("#about", Static)
        try:
            average = self._averages.get(self._built().fingerprint)
        except BadValue as error:
            about.add_class("bad").update(Content(self._fault_text(error)))
            return
        if average is not None:
            text = _("Best play averages {points} points.", points=decimal(average))
        else:
            text = _("Working it out...")
        about.remove_class("bad").update(Content(text))
        if self.rules.fingerprint != self._wanted:
            self._wanted = self.rules.fingerprint
            self.run_worker(self._solve_when_still(self.rules), exclusive=True)

    async def _solve_when_still(self, rules: RuleSet) -> None:
        """Any change cancels this, and with it the solving."""
        solutions = self.app.solutions
        await asyncio.sleep(_PAUSE_SECONDS)
        timer = self.set_interval(PROGRESS_SECONDS, partial(self._show_progress, rules))
        try:
            self._averages[rules.fingerprint] = (await solutions.get(rules)).expected
        except asyncio.CancelledError:
            if rules != self.app.settings.rules:  # else they were saved, to be played
                solutions.abandon(rules)
            raise
        finally:
            timer.stop()
        self.call_later(self._show_average)

    def _show_progress(self, rules: RuleSet) -> None:
        about = self.query_one("#about", Static)
        if (share := self.app.solutions.progress(rules)) and not about.has_class("bad"):
            about.update(progress_line(_("Working it out..."), share))


def _number_input(key: str, value: Plain) -> Input:
    field = Input(restrict="[0-9]{0,3}", id=key)
    with field.prevent(Input.Changed):
        field.value = str(value)
    return field
