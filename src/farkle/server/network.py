"""The address by which phones can reach this server."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from farkle.app.invitations import Invitation
from farkle.engine.errors import FarkleError
from farkle.engine.text import quote
from farkle.server.qr import qr_image

EVERY_INTERFACE = ("0.0.0.0", "::", "")

_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|cni|flannel|podman|lx[cd]|tun|tap|utun|wg|zt"
    r"|ppp|ipsec)|virtual|vpn|hyper-v|vmware|wsl|tailscale|wireguard|zerotier|nordlynx|tunnel",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet|802\.11", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    interface: str


def lan_addresses() -> list[Address]:
    """This machine's addresses, read from its interfaces: the likeliest for a phone first."""
    found = [
        Address(entry.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    return ranked(found)


def ranked(addresses: list[Address]) -> list[Address]:
    def doubt(address: Address) -> tuple[bool, ...]:
        return (
            bool(_VIRTUAL.search(address.interface)),
            not _PHYSICAL.search(address.interface),
            not address.ip.startswith("192.168."),
            not IPv4Address(address.ip).is_private,
        )

    usable = (a for a in addresses if not (is_local(a.ip) or IPv4Address(a.ip).is_link_local))
    return sorted(usable, key=doubt)


def is_local(host: str) -> bool:
    """Whether a host name means "this machine" to whoever uses it."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def read_public_url(url: str) -> str:
    """`https://dice.example`, tidied to the form that a browser sends as its origin."""
    try:
        parts = urlsplit(url.strip())
        plain = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
            place = parts.netloc.rpartition(":")[0] if usual else parts.netloc
            return f"{parts.scheme}://{place.encode('idna').decode().lower()}"
    except ValueError:
        pass
    raise FarkleError(
        f"--public-url must be like https://dice.example.org, with no path, not {quote(url)}."
    )


@dataclass(frozen=True)
class Reach:
    """Where the server listens, and so where guests can be sent."""

    host: str
    port: int
    public_url: str | None = None

    def addresses(self) -> list[Address]:
        """Read afresh each time, since a laptop may join the Wi-Fi after the server starts."""
        if self.public_url or (is_local(self.host) and self.host not in EVERY_INTERFACE):
            return []
        return lan_addresses() if self.host in EVERY_INTERFACE else [Address(self.host, "")]

    def guest_url(self, preferred: str | None = None) -> str | None:
        """The address for the QR code, or None if no other device can reach us."""
        ips = [address.ip for address in self.addresses()]
        if not ips:
            return self.public_url
        return self._url(preferred if preferred in ips else ips[0])

    def invitation(self, path: str, site: str, address: str | None) -> Invitation:
        asked = urlsplit(site).hostname or "localhost"
        for_guests = self.guest_url(address or asked)
        url = (for_guests or site) + path
        return {
            "url": url,
            "qr": qr_image(url),
            "reachable": for_guests is not None or not is_local(asked),
            "same_wifi": self.public_url is None,
            "addresses": [{"ip": ip, "interface": name} for ip, name in self.addresses()],
        }

    @property
    def own_url(self) -> str:
        return self._url("localhost" if self.host in EVERY_INTERFACE else self.host)

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
