import socket
from types import SimpleNamespace

import psutil
import pytest

from webapp.serving.networks import likeliest, local_addresses
from webapp.serving.server import main


@pytest.fixture
def interfaces(monkeypatch):
    """Return a function that makes up this computer's interfaces. The one called "down" is down."""

    def make_up(addresses, routes=""):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)]
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        }
        monkeypatch.setattr("webapp.serving.networks._routing_table", lambda: routes)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in entries})

    return make_up


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.2.0.2", "en5": "169.254.3.4", "en1": "fe80::1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"vEthernet (WSL)": "192.168.80.1", "down": "192.168.0.2", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"office": "10.9.0.4", "eth0": "192.168.1.20"}, "192.168.1.20"),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
    ],
)
def test_the_real_network_is_chosen(interfaces, addresses, chosen):
    interfaces(addresses)
    assert str(likeliest(local_addresses())) == chosen


@pytest.mark.parametrize(
    "routes",
    [
        "en1 0001A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0\nen0 00000000 0100000A 0003 0 0 600 00000000 0 0 0",
        "Destination Gateway Flags Netif\ndefault 10.0.0.1 UGScg en0\n192.168.1 link#5 UCS en1",
        "\n 0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.7 35\n 192.168.1.0 255.255.255.0 On-link 192.168.1.20 281",
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_the_default_route_decides(interfaces, routes):
    interfaces({"en2": "192.168.56.1", "en1": "192.168.1.20", "en0": "10.0.0.7"}, routes)
    assert str(likeliest(local_addresses())) == "10.0.0.7"


def test_other_addresses_are_named_but_not_chosen(interfaces, tmp_path, capsys):
    interfaces({"docker0": "172.17.0.1"})
    assert main(["--phone", "--port", "0", "--data-dir", str(tmp_path)]) == 2
    assert "one of 172.17.0.1 (docker0), give it after --phone" in capsys.readouterr().err


def test_no_network(interfaces, tmp_path, capsys):
    interfaces({})
    assert main(["--phone", "--port", "0", "--data-dir", str(tmp_path)]) == 2
    assert "on no local network" in capsys.readouterr().err
