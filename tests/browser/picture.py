"""Draws screenshots/phone.png. Run it from the top folder: python -m tests.browser.picture"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.phones import phone_in, running_chromium
from tests.browser.tables import Backstage
from tests.games import scripted
from tests.net.sites import serving
from yahtzee_tui.paths import HOME_VARIABLE
from yahtzee_tui.play.actions import SetTips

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
        phone_in(browser, (375, 740), device_scale_factor=1.5) as ann,
    ):
        await ann.join(site.address.port, "Ann")
        stage = Backstage(site, ann)
        stage.seat("Bob", "Zoe")
        stage.start(SetTips(True))
        stage.jump_to(scripted(stage.game, TURNS))
        stage.roll(5, 3, 5, 5, 1)
        await ann.sees("Roll 1/3")
        await ann.tap(*map(ann.die, (1, 3, 4)))
        await ann.sees("Roll 2 dice")
        await ann.sees(re.compile(r"^(?!3[345])\d+%$"))  # no longer the even chances of the start
        await ann.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        asyncio.run(draw())
