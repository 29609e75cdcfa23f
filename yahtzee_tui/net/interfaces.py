"""Finding this machine's address on the home network, from its own list of interfaces."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Routers hand out the first most often, and containers favour the last.
_HOME_NETWORKS = [*map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]
_VIRTUAL_PREFIXES = ("br-", "bridge", "cni", "lxc", "lxd", "tap", "tun", "utun", "vir", "wg", "zt")
_VIRTUAL_WORDS = ("docker", "hyper-v", "podman", "vbox", "veth", "virtual", "vmnet", "vpn")


def home_address() -> str | None:
    """A private address, of a real interface if there is one. A public one is never chosen."""
    found = [
        (_is_virtual(adapter.nice_name.lower()), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    ]
    return min(found)[-1] if found else None


def _is_virtual(name: str) -> bool:
    return name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
