"""The board for a table elsewhere, whose answers come later."""

from tests.games import new_game, scripted
from tests.ui.driving import playing
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play.controller import Changed, Controller
from yahtzee_tui.play.intents import RollDice
from yahtzee_tui.play.roles import Role
from yahtzee_tui.play.view import View


class Distant(Controller):
    """Bob's seat, at a table that only does what the test tells it to."""

    def __init__(self):
        super().__init__(View(Record(new_game(players="Ann,Bob")), Role(frozenset({1})), True))
        self.sent = []

    def send(self, intent):
        self.sent.append(intent)

    def start(self):
        pass

    def pause(self):
        pass

    async def change(self, hands, **changes):
        hands.app.call_later(self._tell, Changed(self.view._replace(**changes)))
        await hands.settled()


async def test_it_tells_who_is_away_rings_on_my_turn_and_gives_no_tips(monkeypatch):
    table, bells = Distant(), []
    async with playing(lambda games: table, coach=True) as hands:
        monkeypatch.setattr(hands.app, "bell", lambda: bells.append("ring"))
        await table.change(hands, away=frozenset({0}))
        assert "Waiting for Ann, who is away." in hands.text
        await hands.press("a")
        assert "It is not your turn." in hands.text
        assert not bells

        await table.change(hands, record=Record(scripted(table.view.game, "12345:chance")))
        assert bells == ["ring"]
        assert "Bob, press Space to roll." in hands.text
        await hands.press("space", "t")
        assert table.sent == [RollDice()]
        assert "This game has no tips." in hands.text

        await table.change(hands, connected=False)
        assert "Reconnecting" in hands.text
