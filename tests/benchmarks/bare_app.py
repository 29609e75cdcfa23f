"""The least that a Textual app can do: paint one line, and change it at each key."""

from textual.app import App
from textual.widgets import Static


class BareApp(App):
    keys = 0

    def compose(self):
        self.line = Static("ready")
        yield self.line

    def on_key(self):
        self.keys += 1
        self.line.update(f"{self.keys} keys")


if __name__ == "__main__":
    BareApp().run()
