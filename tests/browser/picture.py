"""Draws screenshots/phone.png. Run it from the top folder: python -m tests.browser.picture"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.chromium import running_chromium
from tests.browser.phones import phone_in
from tests.browser.tables import jump_to, start
from tests.games import new_game, scripted
from tests.net.guests import serving
from yahtzee_tui.engine import Roll
from yahtzee_tui.paths import HOME_VARIABLE

PICTURE = Path(__file__).parents[2] / "screenshots" / "phone.png"
TURNS = """
    44421:fours 23456:large-straight 66613:sixes
    33355:full-house 55512:fives 12346:small-straight
    66662:sixes 22214:twos 44455:full-house
    12344:small-straight 66654:three-of-a-kind 33316:threes
    22263:twos 11145:ones 55563:fives
"""


async def draw():
    async with (
        running_chromium() as browser,
        serving() as site,
        phone_in(browser, viewport={"width": 375, "height": 740}, device_scale_factor=1.5) as ann,
    ):
        await ann.join(site.address.port, "Ann")
        await start(site, ann, "Bob", "Zoe")
        game = scripted(new_game(players="Ann,Bob,Zoe"), TURNS)
        jump_to(site, ann.code, game.apply(Roll(frozenset(), (5, 3, 5, 5, 1))))
        for number in 1, 3, 4:
            await ann.die(number).click()
        await ann.sees("Roll 2 dice")
        await ann.sees(re.compile(r"^(?!3[345])\d+%$"))  # no longer the even chances of the start
        await ann.page.mouse.move(0, 0)
        await ann.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        asyncio.run(draw())
