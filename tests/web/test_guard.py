"""Foreign hosts and origins, limits, and the headers on every answer."""

import asyncio
import socket

import ifaddr
import pytest

from sorrybox.tables.errors import TooManyError
from sorrybox.web import app, server
from sorrybox.web.addresses import Reach, allowed_name, home_addresses
from sorrybox.web.limits import Budget, Client, Limits, Rate, identify
from sorrybox.web.server import HEADER_BYTES, configured
from tests.tables.devices import Refused
from tests.web.serving import page_of, refusal, serving

SHAKIN = {"game": "shakin"}


def forwarded(address):
    return {"X-Forwarded-For": address}


@pytest.mark.parametrize(
    "host",
    ["other.example", "localhost.other.example", "198.51.100.7", "a@localhost", "localhost/x", "[", ""],
)
@pytest.mark.parametrize("path", ["/", "/api/health"])
def test_a_foreign_host_is_refused(client, host, path):
    assert refusal(client.get(path, headers={"Host": host})) == (400, "foreign_host")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8642", "127.0.0.1:1", "[::1]:8642"])
def test_loopback_is_ours_by_any_name(client, host):
    assert client.get("/api/health", headers={"Host": host}).json()["status"] == "ok"


def test_only_a_shared_server_answers_to_the_machines_name_and_address():
    machine = f"{socket.gethostname().lower().removesuffix('.local')}.local"
    shared = Reach("0.0.0.0")
    assert shared.answers_to(machine, "192.168.1.20")
    assert shared.answers_to("192.168.1.20", "192.168.1.20")
    assert not shared.answers_to("192.168.1.21", "192.168.1.20")
    assert not Reach().answers_to(machine, "127.0.0.1")


def test_an_allowed_host_may_be_written_as_a_url():
    assert allowed_name("https://Games.Example:8443/") == allowed_name("games.example") == "games.example"


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", "file://{}"])
def test_a_foreign_origin_is_refused(client, origin):
    headers = {"Origin": origin.format(client.base_url.netloc.decode())}
    assert refusal(client.post("/api/tables", json=SHAKIN, headers=headers)) == (403, "foreign_origin")


def test_our_own_origin_is_welcome(client):
    assert client.post("/api/tables", json=SHAKIN, headers={"Origin": str(client.base_url)}).is_success


def test_the_page_is_compressed_revalidated_and_under_a_strict_policy(tmp_path, monkeypatch):
    (static := tmp_path / "static").mkdir()
    (static / "index.html").write_text("<p>Hello</p>" * 100)
    (static / "main.js").write_text("")
    monkeypatch.setattr(app, "STATIC", static)
    with serving(tmp_path) as client:
        page = client.get("/")
        assert (page.text[:12], page.headers["content-encoding"]) == ("<p>Hello</p>", "gzip")
        assert client.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
        assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")
        assert client.get("/api/health").headers["cache-control"] == "no-store"
        for path in ("/static/%2e%2e/tables.sqlite3", "/static/%00", "/docs", "/api/nothing"):
            assert refusal(client.get(path)) == (404, "not_found")
        for answer in (page, client.get("/docs"), client.get("/", headers={"Host": "other.example"})):
            policy = answer.headers["content-security-policy"]
            assert policy.startswith("default-src 'self';")
            assert "unsafe" not in policy


@pytest.mark.parametrize(
    "body",
    [b"{", b"\xff", b"[" * 5000, b'{"game": "shakin", "youngest": NaN}', b'{"game": "\\ud800"}', b"[]", b""],
    ids=["cut", "bytes", "deep", "nan", "surrogate", "list", "empty"],
)
def test_a_malformed_body_is_refused(client, body):
    assert refusal(client.post("/api/tables", content=body)) == (422, "invalid")


def test_json_needs_no_label(client):
    assert client.post("/api/tables", content=b'{"game": "shakin"}').is_success


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(client):
    chunks = [b" " * 1024] * 257
    for content in (b"".join(chunks), iter(chunks)):
        assert refusal(client.post("/api/tables", content=content)) == (413, "too_large")


def test_a_header_without_end_is_cut_off(client):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as endless:
        endless.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ".ljust(HEADER_BYTES + 1, b"x"))
        assert endless.recv(12) == b"HTTP/1.1 400"


def test_a_body_that_never_comes_is_given_up_on(tmp_path):
    with (
        serving(tmp_path, limits=Limits(body_seconds=0.05)) as client,
        socket.create_connection(("127.0.0.1", client.base_url.port)) as slow,
    ):
        slow.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert slow.recv(12) == b"HTTP/1.1 408"


def test_one_clients_flood_leaves_the_others_alone(tmp_path):
    flood, other = forwarded("198.51.100.7"), forwarded("198.51.100.8")
    with serving(tmp_path, limits=Limits(requests=Rate(0.01, 5), new_tables=Rate(0.001, 2))) as client:
        made = [client.post("/api/tables", json=SHAKIN, headers=flood) for _ in range(3)]
        assert [refusal(answer) for answer in made] == [(200, None), (200, None), (429, "too_many")]
        reads = [client.get("/api/health", headers=flood) for _ in range(3)]
        assert [answer.status_code for answer in reads] == [200, 200, 429]
        assert 50 < int(reads[-1].headers["retry-after"]) <= 100
        assert client.post("/api/tables", json=SHAKIN, headers=other).is_success


@pytest.mark.parametrize(("at_home", "shares"), [(False, 1), (True, 10)])
def test_a_budget_refills_at_its_rate_up_to_its_burst(at_home, shares):
    now = 0.0
    budget = Budget(Rate(per_second=3, burst=7), clock=lambda: now)

    def spendable():
        for spent in range(1000):
            try:
                budget.spend(Client("someone", at_home))
            except TooManyError:
                return spent
        return None

    assert spendable() == 7 * shares
    now += 1
    assert spendable() == 3 * shares
    now += 3600
    assert spendable() == 7 * shares


def test_a_client_is_an_address_or_an_ipv6_household():
    def client(address):
        return identify(address, asks_for_loopback=True)

    assert client("2001:db8::1") == client("2001:db8::2") != client("2001:db8:0:1::1")
    assert client("::ffff:198.51.100.7") == client("198.51.100.7") == Client("198.51.100.7")
    assert client("::1").at_home
    assert not identify("127.0.0.1", asks_for_loopback=False).at_home


@pytest.mark.parametrize(
    "request_line",
    [
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * 120_000,
        b"GET / HTTP/1.1" + b"\r\nA: b" * 20_000,
        b"GET /api/page HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nCookie: " + b"x" * 70_000,
        b"GET /" + b"x" * 70_000 + b" HTTP/1.1",
    ],
    ids=["one", "many", "socket", "path"],
)
def test_long_headers_are_refused_when_they_come_in_one_piece(client, request_line):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as line:
        line.sendall(request_line + b"\r\nHost: localhost\r\n\r\n")
        assert line.recv(1000).endswith(b"headers are too long.")


def test_a_long_body_is_not_taken_for_headers(client):
    body = b'{"game": "shakin"}'.ljust(120_000)
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 120000\r\n\r\n" + body)
        assert line.recv(12) == b"HTTP/1.1 200"


def test_a_request_with_too_many_values_is_refused_before_they_are_checked(client):
    keys = dict.fromkeys(map(str, range(7000)), 0)
    assert "6000 values" in client.post("/api/tables", json=keys).json()["detail"]
    with page_of(client) as page:
        with pytest.raises(Refused, match="6000 values"):
            page.call("ping", **keys)
        assert page.call("my_tables", tokens=["a-token"] * 5000) == {"tables": []}


def test_a_server_on_every_ipv6_address_knows_ipv4_addresses_too(tmp_path):
    assert Reach("::").answers_to("192.168.1.20", "::ffff:192.168.1.20")
    assert not Reach("::").answers_to("192.168.1.21", "::ffff:192.168.1.20")
    trusted = configured(None, Limits(), ["10.0.0.0/24"]).config.forwarded_allow_ips
    assert {"::ffff:127.0.0.1/128", "::ffff:10.0.0.0/120"} < set(trusted)


@pytest.mark.parametrize(
    "virtual",
    [
        "bridge100",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
        "tap0",
        "p2p-wlan0-0",
    ],
)
@pytest.mark.parametrize("real", ["en0", "br0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Laptop Ethernet"])
def test_a_real_network_comes_first_in_invitations(virtual, real):
    addresses = {virtual: "192.168.2.1", real: "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    assert home_addresses(adapters) == ["10.0.0.7", "192.168.2.1"]


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_it_takes(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "IS_WINDOWS", True)
    monkeypatch.setattr(server, "WINDOWS_CONNECTIONS", 1)
    assert configured(None, Limits()).config.get_loop_factory() is asyncio.SelectorEventLoop
    with serving(tmp_path) as client:
        assert client.post("/api/tables", json=SHAKIN).is_success
        with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as surplus:
            assert surplus.recv(1) == b""
        assert client.get("/api/health").is_success
