"""Background work, with threads and without."""

import asyncio

import pytest

from sorrybox.tables.workers import Workers
from sorrybox.web.threads import Threads

pytestmark = pytest.mark.anyio


@pytest.fixture(params=[Workers, Threads])
def workers(request):
    workers = request.param()
    yield workers
    workers.close()


async def test_clients_take_turns_however_much_one_asks(workers):
    done = []
    asked = [("greedy", "g1"), ("greedy", "g2"), ("greedy", "g3"), ("other", "o1")]
    await asyncio.gather(*(workers.slowly(client, lambda job=job: done.append(job)) for client, job in asked))
    assert done == ["g1", "o1", "g2", "g3"]


async def test_long_jobs_share_the_slow_lane_a_pause_at_a_time(workers):
    done = []

    def job(name, pauses):
        for _ in range(pauses):
            yield 0.0
        done.append(name)
        return name

    assert await asyncio.gather(workers.finish(1, job("long", 50)), workers.finish(1, job("short", 2))) == [
        "long",
        "short",
    ]
    assert done == ["short", "long"]


async def test_withdrawn_work_is_never_done_and_a_failure_reaches_its_asker(workers):
    done = []
    first, second = (asyncio.create_task(workers.slowly(1, lambda n=n: done.append(n))) for n in (1, 2))
    await asyncio.sleep(0)
    second.cancel()
    await first
    with pytest.raises(ZeroDivisionError):
        await workers.slowly(1, lambda: 1 / 0)
    assert done == [1]
