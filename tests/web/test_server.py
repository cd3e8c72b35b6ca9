import asyncio
from unittest.mock import Mock

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from sorrybox.web import pace
from sorrybox.web.server import _WebSocket


def opened(paced):
    socket = _WebSocket(paced, config=Config(Mock()), server_state=ServerState(), app_state={})
    socket.transport, socket.handshake_complete = Mock(is_closing=lambda: False), True
    return socket


def test_a_socket_is_read_on_until_a_second_message_waits_and_again_once_all_are_taken():
    async def run():
        socket = opened(pace.Pace())
        line = socket.transport
        for text, pauses in [(b"one", 0), (b"two", 1), (b"three", 1)]:
            socket.handle_text(Frame(Opcode.TEXT, text))
            assert line.pause_reading.call_count == pauses
        for text, resumptions in [("one", 0), ("two", 0), ("three", 1)]:
            assert (await socket.receive())["text"] == text
            assert line.resume_reading.call_count == resumptions

    asyncio.run(run())


def test_a_socket_that_fails_or_closes_in_a_batch_costs_the_others_nothing():
    async def run():
        paced = pace.Pace()
        asyncio.get_running_loop().time = lambda: 1.0
        failing, closed, sound = sockets = [opened(paced) for _ in range(3)]
        for socket in sockets:
            socket.conn = Mock(parser_exc=None, handshake_exc=None, events_received=list)
        failing.conn.receive_data.side_effect = RuntimeError
        for _ in range(pace.BUSY_MESSAGES):
            paced.soon(Mock())
        for socket in sockets:
            socket.data_received(b"message")
        closed.transport.is_closing = lambda: True
        assert not sound.conn.receive_data.called
        for _ in range(pace.BATCH_MESSAGES):
            paced.soon(Mock())
        assert sound.conn.receive_data.called and not closed.conn.receive_data.called
        assert [socket.transport.abort.called for socket in sockets] == [True, False, False]

    asyncio.run(run())
