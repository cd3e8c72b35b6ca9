"""Both games for AI research: `pettingzoo`, `gymnasium`, `openspiel` and `batched`, all on one `encoding`.

Modules whose names start with an underscore are internal.
"""
