"""The names and addresses by which this server can be reached."""

import ipaddress
import re
import socket
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

from sorrybox.support.text import quoted

# Adapters of containers, virtual machines and tunnels, which a phone on the Wi-Fi can't reach.
# Unix names them by a prefix, and Windows by a description.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|cni|lx[cd]br|br-|bridge|veth|virbr|vbox|vmnet|vnic|u?tun|tap|wg|zt|ppp|ipsec|p2p|awdl)"
    r"|virtual|vmware|hyper-v|wi-?fi direct|\btap\b|tunnel|wintun|vpn|wireguard|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)
EVERY_ADDRESS = ("0.0.0.0", "::")
# A socket that listens on `::` writes IPv4 addresses with this in front.
_MAPPED = "::ffff:"


@dataclass(frozen=True)
class Reach:
    """Where the server listens, and the names that its owner has allowed besides."""

    host: str = "127.0.0.1"
    port: int = 0
    allowed: frozenset[str] = frozenset()
    # Where a server that was started on loopback listens too, since its owner let the home network in.
    opened: set[str] = field(default_factory=set, compare=False)

    @property
    def is_shared(self) -> bool:
        """Whether other devices can connect directly."""
        return bool(self.opened) or not is_loopback(self.host)

    @property
    def own_url(self) -> str:
        """The page, for a browser on this machine."""
        loopback = "::1" if ":" in self.host else "127.0.0.1"
        return url(loopback if self.host in EVERY_ADDRESS else self.host, self.port)

    def shared_urls(self) -> list[str]:
        """The page, for other devices, likeliest first. Asked anew each time, as laptops move."""
        if not self.is_shared:
            return []
        if self.opened:
            hosts = [address for address in private_addresses() if address in self.opened]
        else:
            hosts = home_addresses(ifaddr.get_adapters()) if self.host in EVERY_ADDRESS else [self.host]
        return [url(host, self.port) for host in hosts]

    def answers_to(self, name: str, arrived_at: str | None) -> bool:
        """Whether a Host header means this server. Any other name may be a rebinding attack."""
        arrived_at = arrived_at and arrived_at.removeprefix(_MAPPED)
        if (
            arrived_at
            and is_loopback(self.host)
            and not (is_loopback(arrived_at) or arrived_at in self.opened)
        ):
            return False  # It connected just as the home network was shut out.
        if is_loopback(name) or name in self.allowed or name in (arrived_at, self.host.lower()):
            return True
        machine = socket.gethostname().lower().removesuffix(".local")
        return self.is_shared and name in (machine, f"{machine}.local")


def url(host: str, port: int) -> str:
    """The address of the page."""
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean the machine that uses it."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@lru_cache(maxsize=256)
def host_name(authority: str) -> str | None:
    """The lower-case name in `name[:port]`, or None when it is anything more or less than that."""
    try:
        parts = urlsplit(f"//{authority}")
        _ = parts.port  # Raises on a port that is no number.
    except ValueError:
        return None
    is_plain = parts.netloc == authority and "@" not in authority and authority.isascii()
    return parts.hostname if is_plain else None


def allowed_name(written: str) -> str:
    """The name in a value of --allow-host, which people also write as a URL."""
    name = host_name(written.strip().rpartition("://")[2].rstrip("/"))
    if not name or "*" in name or " " in name:
        raise ValueError(f"--allow-host: {quoted(written)} is not a name such as games.example.org")
    return name


def proxy_network(written: str) -> str:
    """A value of --proxy, checked."""
    try:
        return str(ipaddress.ip_network(written.strip(), strict=False))
    except ValueError:
        raise ValueError(f"--proxy: {quoted(written)} is not an address such as 10.0.0.2") from None


def with_mapped(networks: Sequence[str]) -> list[str]:
    """The networks, and those of IPv4 once more as a socket on `::` sees them."""
    old = [network for network in map(ipaddress.ip_network, networks) if network.version == 4]
    return [*networks, *(f"{_MAPPED}{each.network_address}/{96 + each.prefixlen}" for each in old)]


def private_addresses() -> list[str]:
    """Those of this machine's addresses that can only be a home network's."""
    real = [adapter for adapter in ifaddr.get_adapters() if not VIRTUAL_ADAPTER.search(adapter.nice_name)]
    return [address for address in home_addresses(real) if ipaddress.ip_address(address).is_private]


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses, with those of a home network first."""
    ranked = []
    for adapter in adapters:
        is_virtual = bool(VIRTUAL_ADAPTER.search(adapter.nice_name))
        for entry in adapter.ips:
            if not isinstance(entry.ip, str):
                continue
            address = ipaddress.IPv4Address(entry.ip)
            if not (address.is_loopback or address.is_link_local):
                is_usual = entry.ip.startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_usual, address))
    return list(dict.fromkeys(str(rank[-1]) for rank in sorted(ranked)))
