"""From the setup screen to the results through Textual's own Pilot, by one device alone."""

from tests.ui.driving import playing
from yahtzee_tui.engine import Roll
from yahtzee_tui.i18n.words import box_label


async def test_by_keys_alone():
    async with playing() as ann:
        await ann.pilot.press("enter")
        while not ann.game.finished:
            await ann.pilot.press("space", "2", "r", "down", "enter")
        await ann.settled()

        assert f"Player 1 scored {ann.game.card.total} points." in ann.text
        assert [move.kept for move in ann.game.moves if isinstance(move, Roll)] == [set(), {1}] * 13


async def test_by_mouse_alone():
    async with playing() as ann:

        async def click(text):
            await ann.pilot.click(offset=ann.find(text))
            await ann.settled()

        await click("Play ")
        while not ann.game.finished:
            await click("Roll 5 dice")
            await ann.pilot.click(offset=(14, 4))
            await click("Roll 4 dice")
            box = next(iter(ann.game.card.legal_points(ann.game.dice)))
            await click(
                f"{'abcdefghijklm'[ann.game.rules.boxes.index(box)]} "
                + box_label(ann.game.rules, box)
            )

        assert f"Player 1 scored {ann.game.card.total} points." in ann.text
        await click("Play again")
        assert (ann.screen, ann.game.moves) == ("Board", ())
