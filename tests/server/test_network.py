import asyncio
import select
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter

from farkle.engine.errors import FarkleError
from farkle.server import windows
from farkle.server.network import Address, Reach, ranked, read_public_url
from farkle.server.server import listen
from tests.serving import Party

HOTSPOT = [IP(ip, 64, "en0") for ip in ("192.0.0.2", ("fe80::1", 0, 4), ("2001:db8::7", 0, 0))]


@pytest.fixture
def computer(monkeypatch):
    def with_adapters(*adapters, **up):
        states = {name: SimpleNamespace(isup=isup) for name, isup in up.items()}
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)

    return with_adapters


def test_wifi_comes_before_vpns_and_containers():
    found = [
        Address("127.0.0.1", "lo"),
        Address("172.17.0.1", "docker0"),
        Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        Address("169.254.3.3", "eth1"),
        Address("10.0.0.7", "wlp2s0"),
    ]
    assert [address.ip for address in ranked(found)] == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_guests_get_the_lan_address_or_the_one_that_the_host_picked(monkeypatch):
    addresses = [Address("192.168.1.20", "wlan0"), Address("10.8.0.2", "tun0")]
    monkeypatch.setattr("farkle.server.network.lan_addresses", lambda: addresses)
    reach = Reach("0.0.0.0", 8155)
    assert reach.guest_url("localhost") == "http://192.168.1.20:8155"
    assert reach.guest_url("10.8.0.2") == "http://10.8.0.2:8155"
    assert Reach("127.0.0.1", 8155).guest_url() is None
    assert Reach("0.0.0.0", 8155, "https://dice.example").guest_url() == "https://dice.example"


def test_with_no_network_the_lobby_is_told_so(client):
    party = Party(client, start=False)
    asked = client.get(f"{party.path}/invitation", headers={"Host": "localhost:8155"})
    assert asked.json()["reachable"] is False


def test_a_public_url_is_an_origin():
    assert read_public_url("HTTPS://Dice.Example:443/") == "https://dice.example"
    for wrong in ("dice.example", "https://dice.example/farkle", "http://[", "ftp://dice.example"):
        with pytest.raises(FarkleError, match="--public-url"):
            read_public_url(wrong)


def test_a_disconnected_adapter_is_not_offered(computer):
    """On Windows, ifaddr names an adapter by its make, and an address as psutil does."""
    unplugged = Adapter("{1}", "Realtek Ethernet", [IP("192.168.0.9", 24, "Ethernet")])
    joined = Adapter("{2}", "Intel Wi-Fi 6", [IP("10.0.0.7", 24, "WLAN")])
    computer(unplugged, joined, Ethernet=False, WLAN=True)
    assert Reach("0.0.0.0", 1).addresses() == [Address("10.0.0.7", "Intel Wi-Fi 6")]


def test_on_a_hotspot_with_only_ipv6_guests_are_sent_there_or_nowhere(computer):
    computer(Adapter("en0", "en0", HOTSPOT))
    assert (Reach("0.0.0.0", 1).guest_url(), Reach("0.0.0.0", 1).needs_ipv6()) == (None, True)
    assert Reach("::", 1).guest_url() == "http://[2001:db8::7]:1"
    assert not Reach("127.0.0.1", 1).needs_ipv6()


@pytest.mark.parametrize("both", [True, False])
def test_with_host_colon_colon_guests_get_only_addresses_that_are_listened_on(
    computer, monkeypatch, both
):
    computer(Adapter("en0", "en0", [*HOTSPOT, IP("10.0.0.7", 24, "en0")]))
    monkeypatch.setattr("socket.has_dualstack_ipv6", lambda: both)
    monkeypatch.setattr("socket.create_server", lambda _, **options: options)
    assert listen("::", 0, or_next=False)["dualstack_ipv6"] is both
    offered = [address.ip for address in Reach("::", 1).addresses()]
    assert offered == (["10.0.0.7", "2001:db8::7"] if both else ["2001:db8::7"])


def test_the_loop_for_windows_serves_more_sockets_than_select_takes(monkeypatch):
    most, real_select = 8, select.select

    def limited(*lists):
        if max(map(len, lists[:3])) > most:
            raise ValueError("too many file descriptors in select()")
        return real_select(*lists)

    async def echo_on_each(pairs):
        async def echo(line):
            await loop.sock_sendall(line, await loop.sock_recv(line, 1) * large)

        async def ask(line):
            await asyncio.sleep(0.02)
            line.send(b"x")
            heard = 0
            while heard < large:
                heard += len(await loop.sock_recv(line, large))
            return heard

        echoes = asyncio.gather(*(echo(ours) for ours, _ in pairs))
        return (await asyncio.gather(echoes, *(ask(theirs) for _, theirs in pairs)))[1:]

    large = 1 << 20  # More than a socket's buffer, so that writers wait too.
    monkeypatch.setattr(windows, "MOST_AT_ONCE", most)
    monkeypatch.setattr("select.select", limited)
    monkeypatch.setattr("selectors.SelectSelector._select", staticmethod(limited))
    with ExitStack() as stack:
        pairs = [tuple(map(stack.enter_context, socket.socketpair())) for _ in range(30)]
        for line in sum(pairs, ()):
            line.setblocking(False)
        runner = stack.enter_context(asyncio.Runner(loop_factory=windows.event_loop))
        loop = runner.get_loop()
        assert runner.run(asyncio.wait_for(echo_on_each(pairs), 60)) == [large] * 30
