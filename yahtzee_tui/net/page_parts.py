"""What a page is sent, and the answers to its queries. All run in the viewer's language."""

from typing import Any

from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Link
from yahtzee_tui.net.tables import SharedTable
from yahtzee_tui.views import seats
from yahtzee_tui.views.offers import Viewpoint


def labels() -> dict[str, str]:
    """The page's fixed words."""
    return {}


def parts(viewpoint: Viewpoint) -> dict[str, object]:
    """After each change, under the same names. Only those that differ from before are sent."""
    return {"panel": seats.panel(viewpoint), "notices": seats.notices(viewpoint)}


async def answer(
    query: dict[str, Any], viewpoint: Viewpoint, shared: SharedTable, link: Link
) -> object:
    """Raises a Refusal."""
    raise protocol.nonsense()
