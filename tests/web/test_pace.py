import asyncio

from sorrybox.web import pace


def test_calls_start_at_once_until_the_server_is_busy_and_always_in_order():
    async def run():
        loop, started, clock = asyncio.get_running_loop(), [], [5.5]
        paced, real_time = pace.Pace(), loop.time
        loop.time = lambda: clock[0]

        def ask(numbers):
            for number in numbers:
                paced.soon(lambda number=number: started.append(number))
            return len(started)

        many = pace.BUSY_MESSAGES
        assert ask(range(many)) == many
        assert ask([many, many + 1]) == many
        clock[0] += 5
        assert ask([many + 2]) == many
        for _ in range(2):
            await asyncio.sleep(0)
        assert ask([many + 3]) == many + 4
        loop.time = real_time
        return started

    assert asyncio.run(run()) == list(range(pace.BUSY_MESSAGES + 4))
