"""How another device is told the way here. Only a server knows that."""

from typing import Protocol

from typing_extensions import TypedDict


class Network(TypedDict):
    ip: str
    interface: str


class Invitation(TypedDict):
    url: str
    #: An image, as a `data:` address.
    qr: str
    reachable: bool
    same_wifi: bool
    addresses: list[Network]


class Inviter(Protocol):
    def invitation(self, path: str, site: str, address: str | None) -> Invitation:
        """`site` is where the asker reached us, and `address` the network that they chose."""
