"""The switch for the home network. A second address of loopback stands in for the Wi-Fi's."""

import socket

import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from sorrybox.web import addresses
from sorrybox.web.addresses import Reach, private_addresses
from tests.tables.devices import Refused
from tests.web.serving import PATIENCE, Page, Visitor, page_of, serving

WIFI, OTHER_WIFI, KEY = "127.0.0.2", "127.0.0.3", "home-key"


class Laptop:
    def __init__(self, port):
        self.port, self.addresses, self.notes = port, [WIFI], []

    def press(self, home_key=KEY, headers=None, host=None, **wish):
        with page_of(self.client, headers, host) as page:
            return page.call("home_network", home_key=home_key, **wish)["switch"]

    def is_open_at(self, address):
        with socket.socket() as line:
            return line.connect_ex((address, self.port)) == 0

    def invitation(self):
        return Visitor.create(self.client).call("invitation")


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    try:
        with socket.create_server((WIFI, 0)) as free:
            laptop = Laptop(free.getsockname()[1])
    except OSError:
        pytest.skip("this system's loopback has only one address")
    monkeypatch.setattr(addresses, "private_addresses", lambda: laptop.addresses)
    reach = Reach(port=laptop.port, allowed=frozenset({"games.example"}))
    with serving(
        tmp_path, reach=reach, home_key=KEY, switched=lambda now: laptop.notes.append(now.shared_urls())
    ) as laptop.client:
        yield laptop


def test_it_is_off_until_pressed_and_off_again_drops_whoever_came_in(laptop):
    url = f"http://{WIFI}:{laptop.port}/"
    assert (laptop.press(), laptop.is_open_at(WIFI), laptop.invitation()["reachable"]) == (
        "off",
        False,
        False,
    )
    for _ in range(2):
        assert [laptop.press(on=True), laptop.press(on=True), laptop.press()] == ["on"] * 3
        invitation = laptop.invitation()
        assert invitation["reachable"]
        assert [link["url"].partition("#")[0] for link in invitation["links"]] == [url]
        with (
            httpx.Client(trust_env=False, verify=False) as phone,
            connect(f"ws://{WIFI}:{laptop.port}/api/page", proxy=None) as line,
            page_of(laptop.client) as own_page,
        ):
            assert phone.get(url).status_code == 200
            assert phone.get(url, headers={"Host": "elsewhere.example"}).is_client_error
            Page(line).call("ping")
            assert laptop.press(on=False) == "off"
            with pytest.raises(ConnectionClosed):
                line.recv(PATIENCE)
            with pytest.raises(httpx.TransportError):
                phone.get(url)
            own_page.call("ping")
        assert (laptop.is_open_at(WIFI), laptop.invitation()["reachable"]) == (False, False)
    assert laptop.notes == [[url], [], [url], []]


@pytest.mark.parametrize(
    ("asker", "is_told"),
    [
        ({"home_key": ""}, "locked"),  # through a tunnel, or a proxy that hides all
        ({"home_key": "of-an-earlier-start"}, "locked"),
        ({"host": "games.example"}, "none"),
        ({"headers": {"X-Forwarded-For": "203.0.113.9"}}, "none"),
    ],
)
def test_only_the_owner_at_the_machine_may_press_it(laptop, asker, is_told):
    for on in (True, False):
        assert laptop.press(**asker) == is_told
        with pytest.raises(Refused, match="Only the browser that Sorrybox opened"):
            laptop.press(**asker, on=on)
        assert laptop.is_open_at(WIFI) != on
        laptop.press(on=on)


def test_another_sites_page_gets_no_line_even_with_the_key(laptop):
    with pytest.raises(InvalidStatus, match="403"):
        laptop.press(headers={"Origin": "https://elsewhere.example"}, on=True)
    assert not laptop.is_open_at(WIFI)


def test_it_says_why_it_stays_off(laptop):
    with socket.create_server((WIFI, laptop.port)), pytest.raises(Refused, match=f"{laptop.port}: .*in use"):
        laptop.press(on=True)
    laptop.addresses = []
    with pytest.raises(Refused, match="isn't on a home network"):
        laptop.press(on=True)
    assert (laptop.press(), laptop.notes) == ("off", [])


def test_a_laptop_on_another_network_is_closed_there_until_pressed_again(laptop):
    laptop.press(on=True)
    laptop.addresses = [OTHER_WIFI]
    assert (laptop.press(), laptop.is_open_at(OTHER_WIFI)) == ("off", False)
    assert not laptop.invitation()["reachable"]
    assert laptop.press(on=True) == "on"
    assert (laptop.is_open_at(WIFI), laptop.is_open_at(OTHER_WIFI)) == (False, True)


def test_a_server_started_with_share_has_no_switch(tmp_path):
    shared = Reach("0.0.0.0")  # Only said, not bound.
    with serving(tmp_path, reach=shared, home_key=KEY) as client, page_of(client) as page:
        assert page.call("home_network", home_key=KEY) == {"switch": "none"}


def test_no_public_address_tunnel_or_container_is_opened(monkeypatch):
    known = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "docker0": "172.17.0.1"}
    known |= {"eth1": "11.0.0.1", "eth2": "10.0.0.7", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in known.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert private_addresses() == ["192.168.1.20", "10.0.0.7"]


def test_the_guard_follows_the_switch():
    reach, address = Reach(), "192.168.1.20"
    names = [address, "localhost", f"{socket.gethostname().lower().removesuffix('.local')}.local"]
    assert not any(reach.answers_to(name, address) for name in names)
    reach.opened.add(address)
    assert all(reach.answers_to(name, address) for name in names)
    assert not reach.answers_to("192.168.1.21", address)
