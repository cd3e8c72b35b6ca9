"""A stand-in for static/app/database.js."""

import asyncio
import json


class Rows:
    """One tab's view of the database. While `trouble` is set, that is how every write ends."""

    def __init__(self, other_tab=None):
        self.kept, self.tabs = (other_tab.kept, other_tab.tabs) if other_tab else ({}, [])
        self.texts = other_tab.texts if other_tab else {}  # of households' pages
        self.tabs.append(self)
        self.trouble, self._changes = None, asyncio.Queue()

    async def read(self, table_id):
        await asyncio.sleep(0)
        return "" if self.trouble == "unreadable" else json.dumps(self._row(table_id))

    async def heads(self):
        await asyncio.sleep(0)
        return json.dumps([{"id": row["id"], "head": row["head"]} for row in self.kept.values()])

    async def pages(self, text):
        await asyncio.sleep(0)
        keys = json.loads(text)
        folders = tuple(key for key in keys if key.endswith("/"))
        return json.dumps(
            {key: page for key, page in self.texts.items() if key in keys or key.startswith(folders)}
        )

    async def swap(self, text, pages_text):
        await asyncio.sleep(0)
        rows, pages = json.loads(text), json.loads(pages_text)
        if any(row.pop("was") != self._row(row["id"])["head"] for row in rows):
            return "changed"
        if any(page["was"] != self.texts.get(page["key"]) for page in pages):
            return "outdated"
        if self.trouble:
            return self.trouble
        for page in pages:
            self.texts[page["key"]] = page["text"]
            if page["text"] is None:
                del self.texts[page["key"]]
        for row in rows:
            self.kept[row["id"]] = self._row(row["id"]) | row
            if row["head"] is None:
                del self.kept[row["id"]]
            for tab in self.tabs:
                if tab is not self:
                    tab._changes.put_nowait(row["id"])
        return "done"

    async def changed(self):
        return await self._changes.get()

    def _row(self, table_id):
        return self.kept.get(table_id, {"id": table_id, "head": None, "steps": None})
