"""A tab with the list of everyone who has played at its left, and one person's figures beside."""

from itertools import zip_longest

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.picture import Line, Span, fit, padded
from yahtzee_tui.ui.screens.records.tab import Tab, empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import chip
from yahtzee_tui.ui.widgets.names import short_names


class PeopleTab(Tab):
    people: tuple[str, ...] = ()

    def names(self) -> list[str]:
        return self.app.statistics.people()

    def load_person(self, name: str, height: int) -> None:
        raise NotImplementedError

    def person_lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def load(self, height: int) -> None:
        self.people = tuple(self.names())
        self.count = len(self.people)
        self.select(self.selected)
        if self.people:
            self.load_person(self.people[self.selected], height)

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.people:
            return empty(_("Nobody has played yet."), width)
        list_width, rows = width // 5, height - 1
        first = self.first_on_page(rows)
        names = short_names(self.people[first : first + rows], list_width - 2)
        listed: list[Line] = [
            [Span(padded(f"▸{name}", list_width), Ink.FOCUS)]
            if index == self.selected
            else [Span(padded(f" {name}", list_width), action=f"select({index})")]
            for index, name in enumerate(names, start=first)
        ]
        if self.count > rows:
            listed.append([*chip("‹", f"move({-rows})"), Span(" "), *chip("›", f"move({rows})")])
        figures = self.person_lines(width - list_width - 2, height)
        return [
            [*fit(left or [], list_width + 2), *(right or [])]
            for left, right in zip_longest(listed, figures)
        ]
