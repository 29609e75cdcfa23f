"""Text that changes with each key."""

from textual.content import Content
from textual.widgets import Static


class Note(Static):
    """Its size must be set by the stylesheet: new text is painted without a new layout."""

    def show(self, text: Content) -> None:
        if not (isinstance(self.content, Content) and text.is_same(self.content)):
            self.update(text, layout=False)
