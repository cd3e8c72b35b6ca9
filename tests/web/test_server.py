import asyncio
from unittest.mock import Mock

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from sorrybox.web.server import _WebSocket


def test_a_socket_is_read_on_until_a_second_message_waits_and_again_once_all_are_taken():
    async def run():
        socket, line = _WebSocket(Config(Mock()), ServerState(), {}), Mock()
        socket.transport = line
        for text, pauses in [(b"one", 0), (b"two", 1), (b"three", 1)]:
            socket.handle_text(Frame(Opcode.TEXT, text))
            assert line.pause_reading.call_count == pauses
        for text, resumptions in [("one", 0), ("two", 0), ("three", 1)]:
            assert (await socket.receive())["text"] == text
            assert line.resume_reading.call_count == resumptions

    asyncio.run(run())
