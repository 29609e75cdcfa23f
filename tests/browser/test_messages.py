"""What a page is sent. These need no browser."""

import re
from pathlib import Path

from tests.net.guests import serving
from yahtzee_tui.net import page_words
from yahtzee_tui.storage.settings import Pace

PAGE = Path(page_words.__file__).with_name("page")


def test_the_page_uses_exactly_the_labels_that_it_is_sent():
    source = "".join(path.read_text("utf-8") for path in PAGE.iterdir())
    used = re.findall(r'(?:data-label="|data-name="|\blabels\.)(\w+)', source)
    assert set(used) == set(page_words.page_labels()["labels"])


def offered(page):
    """The labels of the buttons beside each player."""
    return [[action["label"] for action in each["actions"]] for each in page.state["players"]]


async def press(page, action):
    request = dict(action["request"])
    assert await page.ask(request.pop("type"), **request) is None


async def test_a_guest_hands_over_its_own_seat_takes_it_back_and_leaves(cached_solutions):
    cached_solutions("house")
    async with serving(pace=Pace.SLOW) as site:
        ann = await site.join(name="Ann", page=True)
        bob = await site.join(ann.code, "Bob", page=True)
        await ann.ask("start")
        await bob.catch_up()
        assert offered(ann) == [["Let the computer play"], ["Remove"]]
        assert offered(bob) == [[], ["Let the computer play", "Leave"]]
        await press(bob, bob.state["players"][1]["actions"][0])
        assert offered(bob) == [[], ["Back to the game", "Leave"]]
        await press(bob, bob.state["players"][1]["actions"][0])
        assert bob.state["players"][1]["absence"] == ""
        await bob.send(bob.state["players"][1]["actions"][1]["request"])
        await ann.wait_for(lambda state: state["players"][1]["absence"] == "has left")
        assert offered(ann)[1] == []


async def test_the_shared_parts_follow_a_new_name_an_undo_and_each_language(cached_solutions):
    cached_solutions("house")
    async with serving() as site:
        ann = await site.join(name="Ann", page=True)
        eleni = await site.join(ann.code, "Ελένη", page=True, languages=["el"])
        await ann.ask("start")
        await ann.ask("roll")
        points = ann.state["turn"]["offers"]["chance"]
        await ann.ask("enter", box="chance")
        await ann.ask("rename", seat=0, name="Annie")
        await eleni.catch_up()
        assert ann.state["last_entry"] == f"Annie entered {points} in Chance."
        assert "Ευκαιρία" in eleni.state["last_entry"]
        await ann.ask("undo")
        assert (ann.state["last_entry"], ann.state["cards"][0]["total"]) == ("", 0)
