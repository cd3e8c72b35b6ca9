"""How many of this machine's cores may be asked for."""

import sys

# The most processes that Python's pool takes on Windows is 61; elsewhere, memory is the limit.
MOST_WORKERS = 61 if sys.platform == "win32" else 1024
