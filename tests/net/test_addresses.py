"""Links and addresses. The interfaces are made up, and nothing listens on them."""

import ifaddr
import pytest

from yahtzee_tui.engine import BadInput
from yahtzee_tui.net.addresses import DEFAULT_PORT, Address, Link, chosen_address, home_addresses
from yahtzee_tui.net.hosting import Hosting
from yahtzee_tui.net.server import Server
from yahtzee_tui.play.table import Table

LINK = "http://192.168.1.5:5656/t/abcdef234"


@pytest.fixture
def interfaces(monkeypatch):
    def fake(addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return fake


@pytest.mark.parametrize(
    "form", ["{}.", "{})", "({}).", "[{}]", "<{}>", "“{}”,", " {}/ ", "{}%20", "{}?from=chat"]
)
def test_a_link_is_read_as_a_message_leaves_it(form):
    assert str(Link.read(form.format(LINK))) == str(Link.read(form.format(LINK).upper())) == LINK


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("192.168.1.5:5656/t/ABCdef234", Link("http://192.168.1.5:5656", "abcdef234")),
        ("HTTPS://EXAMPLE.ORG/DICE/T/ABC", Link("https://example.org/dice", "abc")),
        ("https://example.org/Dice/t/abc#k7m.", Link("https://example.org/Dice", "abc", "k7m")),
        ("[::1]:80/", Link("http://[::1]:80")),
    ],
)
def test_the_parts_of_a_link(text, link):
    assert Link.read(text) == link


@pytest.mark.parametrize(
    "text",
    ["", "abc", "ftp://a/t/b", "a:99999", "http://u:p@a/", "a b", "http://[", "a..b", "a/\x1b"],
)
def test_what_is_no_link(text):
    with pytest.raises(BadInput, match="is not a link"):
        Link.read(text)


@pytest.mark.parametrize("text", ["5656", ":5656", "a", "a:", "a:-1", "a:65536", "a:٥", "a b:1"])
def test_what_is_no_address(text):
    with pytest.raises(BadInput, match="--listen takes"):
        chosen_address(text)


@pytest.mark.parametrize(
    "unreachable",
    ["lo", "WireGuard Tunnel", "nordlynx", "incusbr0", "docker0", "virbr0", "proton0"],
)
@pytest.mark.parametrize("real", ["eth0", "wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_a_real_interface_comes_first_whatever_its_network(interfaces, unreachable, real):
    interfaces({unreachable: "192.168.0.2", real: "172.20.1.7"})
    assert home_addresses() == ["172.20.1.7", "192.168.0.2"]


def test_only_private_addresses_are_offered(interfaces):
    interfaces({"lo": "127.0.0.1", "a": "203.0.113.9", "b": "169.254.3.3", "c": ("fe80::1", 0, 2)})
    assert home_addresses() == []


async def test_a_host_steps_through_its_addresses_and_keeps_to_the_one_it_chose(
    interfaces, monkeypatch, games
):
    async def listen(_server, address):
        asked.append(address)
        return address

    asked = []
    monkeypatch.delenv("YAHTZEE_TUI_LISTEN")
    monkeypatch.setattr(Server, "listen", listen)
    interfaces({"wlan0": "192.168.1.5", "eth0": "10.0.0.7"})
    controller, hosting = games.open(Table()), Hosting(games)
    await hosting.share(controller)
    assert asked == [Address("192.168.1.5", DEFAULT_PORT), Address("127.0.0.1", DEFAULT_PORT)]
    await hosting.next_address()
    assert asked[2:] == [Address("10.0.0.7", DEFAULT_PORT)]
    link = hosting.link(controller.table)
    assert link.server == "http://10.0.0.7:5656"
    await hosting.close()
    hosting = Hosting(games, Address("::", 0))
    await hosting.share(controller)
    assert hosting.link(controller.table) == link
