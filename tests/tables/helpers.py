import asyncio

from sorrybox.tables.model import HOST, Settings

from sorrybox.tables import creation

TOKEN = "the-creators-token"
WALL = {"blue_die": [3], "red_die": ["wall"]}


async def new_table(hall, game="ubuild", seats=("human", "human"), settings=None, **options):
    founder = creation.Founder(TOKEN, at_home=True)
    return await hall.add(
        creation.new_table(founder, game, options, seats, settings=Settings(**settings or {}))
    )


async def play(table, *actions):
    for action in actions:
        await table.act(HOST, table.version, action)


def actions(table):
    return [step.action for step in table.history.steps]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.002)
