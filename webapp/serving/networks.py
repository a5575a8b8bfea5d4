"""Finds the address at which a phone can reach this computer. No host is contacted."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import psutil

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their interfaces.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]br|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|podman|vbox|virtual|vmnet|ipsec|nordlynx|tailscale|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# On Windows such an adapter may have a plain name, and only its address gives it away.
_VIRTUAL_NETWORKS = [
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.99.0/24"),  # Docker Machine
    IPv4Network("192.168.122.0/24"),  # libvirt
    IPv4Network("192.168.137.0/24"),  # Windows's shared connection
    IPv4Network("172.17.0.0/16"),  # Docker
    IPv4Network("10.37.129.0/24"),  # Parallels
    IPv4Network("10.211.55.0/24"),  # Parallels
]


class _Likelihood(NamedTuple):
    """The signs that a phone can reach an address, the strongest first."""

    has_default_route: bool
    looks_physical: bool
    looks_like_home: bool


def local_addresses() -> dict[IPv4Address, str]:
    """Return this computer's addresses on local networks, each with its interface's name."""
    private = {at: name for at, name in all_addresses().items() if at.is_private and not at.is_link_local}
    return {at: name for at, name in private.items() if not _VIRTUAL.search(name)}


def likeliest(addresses: dict[IPv4Address, str]) -> IPv4Address:
    routed = _default_route_fields()

    def likelihood(address: IPv4Address) -> _Likelihood:
        return _Likelihood(
            has_default_route=addresses[address] in routed or str(address) in routed,
            looks_physical=not any(address in network for network in _VIRTUAL_NETWORKS),
            looks_like_home=address.packed[0] == 192,  # VPNs mostly use 10 or 172
        )

    return max(addresses, key=likelihood)


def listed(addresses: dict[IPv4Address, str]) -> str:
    return ", ".join(f"{address} ({name})" for address, name in addresses.items())


def _default_route_fields() -> set[str]:
    """Return the fields of the default routes. They hold an interface's name, or on Windows its address."""
    routes = [line.split() for line in _routing_table().splitlines()]
    return {field for route in routes if _is_default(route) for field in route}


def _is_default(route: list[str]) -> bool:
    on_linux = route[1:2] == route[7:8] == ["00000000"]  # the destination and the mask
    return on_linux or route[:1] == ["default"] or route[:2] == ["0.0.0.0", "0.0.0.0"]


def _routing_table() -> str:
    """Return the system's table as text, or nothing if it cannot be had."""
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        return subprocess.run(["netstat", "-rn"], capture_output=True, text=True, errors="replace", timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def all_addresses() -> dict[IPv4Address, str]:
    """Return the addresses beyond loopback, each with the name of its interface, if that is up."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return {
        IPv4Address(entry.address): name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    }
