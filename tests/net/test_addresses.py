"""Links, and where a host listens. The interfaces are made up, and nothing listens on them."""

from contextlib import closing

import ifaddr
import pytest

from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.net import hosting
from yahtzee_tui.net.hosting import Host, Wishes
from yahtzee_tui.net.interfaces import home_address
from yahtzee_tui.net.links import DEFAULT_PORT, Address, BadAddress, Link
from yahtzee_tui.net.listening import url_for_others, url_for_this_machine
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Settings


@pytest.fixture
def interfaces(monkeypatch):
    def fake(**addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return fake


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (" 192.168.1.5:5656/t/ABCdef234/ ", "http://192.168.1.5:5656/t/abcdef234"),
        (
            "HTTPS://Example.org/dice/t/abcdef234?from=chat#x",
            "https://example.org/dice/t/abcdef234",
        ),
        ("http://[::1]:80/", "http://[::1]:80/t/new"),
    ],
)
def test_a_link_is_read_as_people_paste_it(text, link):
    assert str(Link.read(text)) == link


@pytest.mark.parametrize(
    "text",
    ["", "ftp://a/t/b", "http://a:99999", "http://u:p@a/", "a b", "http://[", "a..b", "a/\x1b"],
)
def test_what_is_no_link(text):
    with pytest.raises(BadAddress):
        Link.read(text)


@pytest.mark.parametrize("text", ["5656", ":5656", "a", "a:", "a:-1", "a:65536", "a:٥", "a b:1"])
def test_what_is_no_address(text):
    with pytest.raises(BadAddress):
        Address.read(text)


@pytest.mark.parametrize(
    ("addresses", "home"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "en0": "10.0.0.7"}, "10.0.0.7"),
        ({"tun0": "10.8.0.2", "wlan0": "192.168.1.5", "eth0": ("fe80::1", 0, 2)}, "192.168.1.5"),
        ({"lo": "127.0.0.1", "eth0": "203.0.113.9", "eth1": "169.254.3.3"}, None),
    ],
)
def test_the_home_address_is_a_private_one_of_a_real_interface(interfaces, addresses, home):
    interfaces(**addresses)
    assert home_address() == home


def test_a_link_never_names_every_interface(interfaces):
    interfaces(wlan0="192.168.1.5")
    assert url_for_others(Address("0.0.0.0", 80)) == "http://192.168.1.5:80"
    assert url_for_this_machine(Address("::", 80)) == "http://[::1]:80"


async def test_by_default_a_host_listens_at_home_and_on_loopback(interfaces):
    class Unbound:
        async def listen(self, address):
            asked.append(address)
            return address

    asked = []
    interfaces(wlan0="192.168.1.5")
    assert await hosting._listen(Unbound(), None, None) == asked[0]
    assert asked == [Address("192.168.1.5", DEFAULT_PORT), Address("127.0.0.1", DEFAULT_PORT)]


async def test_a_host_goes_back_to_its_table_unless_it_is_closed_in_use_or_not_wanted(store):
    async def open_table(**wishes):
        return await Host.open(games, Settings(), Wishes(address=Address("127.0.0.1", 0), **wishes))

    async def link_of_next(close_table=False, **wishes):
        host = await open_table(**wishes)
        await host.leave(close_table)
        return host.link_to_share

    with closing(Games(store)) as games:
        first = await open_table(name="Ann")
        second = await link_of_next(name="Ann")
        await first.leave()
        assert second.code != first.link.code
        assert await link_of_next(close_table=True) == second
        third = await link_of_next()
        assert third.code != second.code
        fourth = await link_of_next(rules=RULE_SETS["yatzy"], url="https://example.org")
        assert fourth.server == "https://example.org"
        assert fourth.code != third.code
