"""Making a rule set of one's own from any other."""

import asyncio
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Collapsible, Input, Label, Select, Static

from yahtzee_tui.engine import RULE_SETS, BadInput, Box, Refusal, RuleSet
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS, Pattern, Sum
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.rule_description import (
    BOX_KEYS,
    MAX_LABEL_LENGTH,
    MAX_LOWER_BOXES,
    MAX_RULES_NAME_LENGTH,
    RULE_KEYS,
    build_rules,
    describe,
)
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.storage.rule_files import RulesNameTaken, list_rule_files, save_rules
from yahtzee_tui.ui.screens.dialog import Answer, Dialog, Question, confirm
from yahtzee_tui.ui.screens.page import Form, FormPage
from yahtzee_tui.ui.widgets.controls import Button, Chooser, Field, NameInput
from yahtzee_tui.ui.widgets.text import progress_line, solved
from yahtzee_tui.views.help import Plain, rule_groups, rule_label, value_label
from yahtzee_tui.views.rule_words import alike_text, example_dice, how_it_scores
from yahtzee_tui.views.words import box_label, decimal, dice_text

_PAUSE_SECONDS = 0.6  # of no change, before solving
_FIVE_ALIKE_KEYS = ("yahtzee_bonus", "yahtzee_bonus_limit", "yahtzee_bonus_needs_box", "joker")
_USUAL_GROUPS = [
    *(Pattern(alike=sizes) for sizes in [(), (2,), (3,), (4,), (5,), (2, 2), (3, 2), (1,) * 5]),
    *(Pattern(alike=sizes, same_face=True) for sizes in [(2, 2), (3, 2)]),
]
_FIXED = "fixed"
_FIRST_POINTS = 25


class NumberInput(Input):
    def __init__(self, key: str, value: Plain, numbers: range) -> None:
        super().__init__(str(value), restrict="[0-9]{0,3}", id=key)
        self._key, self._numbers = key, numbers

    @property
    def number(self) -> int:
        """Raises BadInput. An empty field is 0."""
        if (number := int(self.value or 0)) in self._numbers:
            return number
        low, high = self._numbers[0], self._numbers[-1]
        raise BadInput(
            "{label}: from {low} to {high}.", label=rule_label(self._key), low=low, high=high
        )


class BoxDialog(Dialog[RuleSet]):
    """One lower box of `rules`: what it takes, what it pays and where it stands.

    Its result is the rules with that change.
    """

    DEFAULT_CSS = "BoxDialog #example { height: 3; padding: 1 0 0 1; }"

    def __init__(self, rules: RuleSet, box: Box) -> None:
        super().__init__()
        self._rules, self._box = rules, box

    def compose_body(self) -> ComposeResult:
        rules, box = self._rules, self._box
        pattern = rules.patterns[box]
        own_groups = Pattern(alike=pattern.alike, same_face=pattern.same_face)
        groups = {each: alike_text(each) or _("No matter") for each in [*_USUAL_GROUPS, own_groups]}
        ways = {_FIXED: _("Fixed points")} | {way: value_label("pays", way) for way in Sum}
        way = pattern.pays
        points = way if isinstance(way, int) else _FIRST_POINTS
        places = {at: str(at + 1) for at in range(len(rules.lower))}

        self._label = NameInput(pattern.label, MAX_LABEL_LENGTH)
        self._label.placeholder = box_label(rules, box)
        self._groups = Chooser(groups, own_groups)
        self._faces = Input(
            " ".join("".join(map(str, faces)) for faces in pattern.faces),
            _("e.g. 135 246"),
            restrict="([1-6]{0,5}[ ,])*[1-6]{0,5}",
        )
        self._way = Chooser(ways, way if isinstance(way, Sum) else _FIXED)
        self._numbers = [
            NumberInput(key, value, BOX_KEYS[key].numbers)
            for key, value in [("pays", points), ("plus", pattern.plus), ("served", pattern.served)]
        ]
        self._place = Chooser(places, rules.lower_boxes.index(box))

        yield Field(_("Name"), self._label)
        yield Field(_("Dice alike"), self._groups)
        yield Field(_("Faces needed"), self._faces)
        yield Field(_("It scores"), self._way)
        yield from (Field(rule_label(str(each.id)), each) for each in self._numbers)
        yield Field(_("Place on the card"), self._place)
        yield Static(id="example")
        with HorizontalGroup(classes="buttons"):
            yield Button(_("Done"), "done", primary=True)
            if len(rules.lower) > 1:
                yield Button(_("Remove"), "remove")
            yield Button(_("Cancel"), "dismiss")

    def _changed(self) -> RuleSet:
        """Raises BadInput."""
        points, plus, served = self._numbers
        label, way = clean_name(self._label.value), self._way.selection
        faces = {tuple(sorted(map(int, each))) for each in re.findall(r"\d+", self._faces.value)}
        pattern = replace(
            self._groups.selection or Pattern(),
            label=label or ("" if self._box in BUILT_IN_LABELS else self._label.placeholder),
            faces=tuple(sorted(faces)),
            pays=way if isinstance(way, Sum) else points.number,
            plus=plus.number,
            served=served.number,
        )
        if not pattern.fitting:
            raise BadInput("No five dice are so alike and show those faces too.")
        lower = [*self._without().lower]
        lower.insert(self._place.selection or 0, (self._box, pattern))
        return replace(self._rules, lower=tuple(lower))

    def _without(self) -> RuleSet:
        others = (each for each in self._rules.lower if each[0] != self._box)
        return replace(self._rules, lower=tuple(others))

    @on(Select.Changed)
    @on(Input.Changed)
    def _show_example(self) -> None:
        self._numbers[0].query_ancestor(Field).display = self._way.value == _FIXED
        example = self.query_one("#example", Static)
        try:
            rules = self._changed()
        except BadInput as fault:
            example.set_classes("bad").update(Content(say(fault)))
            return
        dice = example_dice(rules, self._box)
        points = rules.ordinary_points(dice)[self._box]
        text = _("{dice} would score {points}.", dice=dice_text(dice), points=points)
        example.set_classes("advice").update(Content(text))

    @on(Input.Submitted)
    def action_done(self) -> None:
        try:
            self.dismiss(self._changed())
        except BadInput:
            self.app.bell()  # the line under the fields says why

    def action_remove(self) -> None:
        self.dismiss(self._without())


class RuleEditorScreen(FormPage):
    """The controls' ids are the keys of a rule file. Saved rules become the chosen ones."""

    HEADING = N_("Your own rules")
    AUTO_FOCUS = "#origin"
    BINDINGS: ClassVar = [Binding("ctrl+s", "save", N_("save"))]
    CSS = """
    RuleEditorScreen.editor {
        #page { height: 100%; max-height: 42; padding-top: 0; padding-bottom: 0; }
        Form { height: 1fr; }
        Field > Button, Field > Chooser, Field > Input { width: 55%; }
        Field > Button { padding-left: 1; text-align: left; content-align: left middle; }
        .box { margin-bottom: 0; }
        Collapsible, Contents { border: none; padding: 0; background: transparent; }
        #about { height: 2; margin: 0; content-align: left bottom; color: $text-accent; }
        #about.bad { color: $text-error; }
    }
    RuleEditorScreen.editor.-narrow #page { padding: 0; }
    RuleEditorScreen.editor.-narrow Field > Label { text-wrap: wrap; }
    """

    def __init__(self, origin: RuleSet, chosen: Callable[[RuleSet], object]) -> None:
        super().__init__(classes="editor")
        self._origin, self._chosen = origin, chosen
        self._card = origin
        """The origin with the lower boxes as edited. The controls hold all else."""
        self._wanted: str | None = None
        """The fingerprint of the rules to solve. None while a control is at fault."""

    @property
    def rules(self) -> RuleSet:
        try:
            return self._built()
        except BadInput:
            return self._origin

    def compose_body(self) -> ComposeResult:
        groups = rule_groups([*list_rule_files().rule_sets.values(), self._origin])
        origins = {offer.rules: offer.name for group in groups for offer in group.offers}
        self._name_input = NameInput(self._origin.name or "", MAX_RULES_NAME_LENGTH, id="name")
        self._name_input.placeholder = _("Our rules")
        self._controls: dict[str, NumberInput | Chooser[Plain]] = {}
        with Vertical(id="page"):
            with Form():
                yield Field(_("Start from"), Chooser(origins, self._origin, id="origin"))
                yield Field(_("Name"), self._name_input)
                yield from self._fields(*(key for key in RULE_KEYS if key not in _FIVE_ALIKE_KEYS))
                yield Collapsible(*self._fields(*_FIVE_ALIKE_KEYS), title=_("Extra Yahtzees"))
                yield Static(_("Lower boxes"), classes="title")
                for place in range(MAX_LOWER_BOXES):
                    yield Field("", Button("", f"change({place})")).add_class("box")
                yield Button(_("Add a box"), "add", id="add")
            yield Static(id="about")
            with HorizontalGroup(classes="buttons"):
                yield Button(_("Save"), "save", primary=True)
                yield Button(_("Cancel"), "back")

    def _fields(self, *keys: str) -> Iterator[Field]:
        description = describe(self._origin)
        for key in keys:
            values = RULE_KEYS[key]
            if len(offered := [*values.numbers, *values.words]) < 10:
                labels = {each: value_label(key, each) for each in offered}
                self._controls[key] = Chooser(labels, description[key], id=key)
            else:
                self._controls[key] = NumberInput(key, description[key], values.numbers)
            yield Field(rule_label(key), self._controls[key])

    def on_mount(self) -> None:
        self._show_boxes()

    @on(Select.Changed, "#origin")
    def _start_again(self, message: Select.Changed) -> None:
        assert isinstance(message.value, RuleSet)
        if self._name_input.value in ("", self._origin.name):
            self._name_input.value = message.value.name or ""
        self._origin = self._card = message.value
        description = describe(self._origin)
        for key, control in self._controls.items():
            control.value = (
                str(description[key]) if isinstance(control, Input) else description[key]
            )
        self._show_boxes()

    def _built(self) -> RuleSet:
        """Raises BadInput."""
        description = describe(self._card)
        description["name"] = clean_name(self._name_input.value) or _("Our rules")
        for key, control in self._controls.items():
            description[key] = control.number if isinstance(control, NumberInput) else control.value
        if not self._card.has_yahtzee_box:
            description |= {"joker": "none", "yahtzee_bonus": 0}
        return build_rules(description)

    def _show_boxes(self) -> None:
        boxes = self._card.lower_boxes
        for place, row in enumerate(self.query(".box")):
            row.display = place < len(boxes)
            if row.display:
                row.query_one(Label).update(Content(box_label(self._card, boxes[place])))
                row.query_one(Button).label = Content(how_it_scores(self._card, boxes[place]))
        self.query_one("#add").display = len(boxes) < MAX_LOWER_BOXES
        self.query_one(Collapsible).display = self._card.has_yahtzee_box
        self._show_average()

    def action_change(self, place: int) -> None:
        self._edit(self._card, self._card.lower_boxes[place])

    def action_add(self) -> None:
        known = RULE_SETS["yatzy"].patterns | RULE_SETS[self._card.base].patterns
        missing = [box for box in known if box not in self._card.boxes]
        keys = (f"box-{number}" for number in count(1))
        own = next(key for key in keys if key not in self._card.boxes)
        labels = {own: _("A box of your own")} | {
            box: box_label(self._card, box) for box in missing
        }

        def add(box: Box | None) -> None:
            if box:
                pattern = known.get(box, Pattern(_("My box")))
                self._edit(replace(self._card, lower=(*self._card.lower, (box, pattern))), box)

        answers = [Answer(str(at)[-1], labels[box], box) for at, box in enumerate(labels, start=1)]
        self.app.push_screen(Question(_("Add a box"), answers), add)

    def _edit(self, card: RuleSet, box: Box) -> None:
        def change(changed: RuleSet | None) -> None:
            if changed:
                self._card = changed
                self._show_boxes()
                place = (changed if box in changed.boxes else card).lower_boxes.index(box)
                self.query(".box > Button")[min(place, len(changed.lower) - 1)].focus()

        self.app.push_screen(BoxDialog(card, box), change)

    @on(Input.Submitted)
    def action_save(self) -> None:
        self._save(overwrite=False)

    def _save(self, overwrite: bool) -> None:
        try:
            save_rules(rules := self._built(), overwrite=overwrite)
        except RulesNameTaken as taken:
            text = say(taken) + " " + _("Replace them?")
            again = partial(self._save, overwrite=True)
            confirm(self.app, text, no=_("Cancel"), yes=_("Replace"), then=again)
        except Refusal as refusal:
            self.complain(say(refusal))
        else:
            self.app.change_settings(rules=rules)
            self._chosen(rules)
            self.dismiss()

    def action_back(self) -> None:
        unchanged = replace(self.rules, name=None) == replace(self._origin, name=None)
        if unchanged and self._wanted:
            super().action_back()
        else:
            text = _("Leave without saving these rules?")
            confirm(self.app, text, no=_("Keep editing"), yes=_("Leave"), then=super().action_back)

    @on(Select.Changed)
    @on(Input.Changed)
    def _show_average(self) -> None:
        about = self.query_one("#about", Static)
        try:
            rules = self._built()
        except BadInput as fault:
            self._wanted = None
            self.workers.cancel_group(self, "default")
            about.set_classes("bad").update(Content(say(fault)))
            return
        if rules.fingerprint != self._wanted:
            self._wanted = rules.fingerprint
            about.set_classes("").update(Content(_("Working it out…")))
            self.run_worker(self._solve_when_still(rules, about), exclusive=True)

    async def _solve_when_still(self, rules: RuleSet, about: Static) -> None:
        """Any change cancels this, and with it the solving."""

        def show(share: float | None) -> None:
            about.update(progress_line(_("Working it out…"), share or 0), layout=False)

        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            average = decimal((await solved(self, rules, show)).expected)
        except asyncio.CancelledError:
            if rules != self.app.settings.rules:  # else they were saved, to be played
                self.app.solutions.abandon(rules)
            raise
        about.update(Content(_("Best play averages {points} points.", points=average)))
