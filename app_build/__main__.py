"""`python -m app_build DIR`, which scripts/build-app runs."""

import argparse
import sys
from pathlib import Path

from app_build import BuildError
from app_build.site import build

parser = argparse.ArgumentParser("scripts/build-app", description="Write the offline app as static files.")
parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build")
folder = parser.parse_args().folder
try:
    build(folder)
except (BuildError, OSError) as error:
    sys.exit(f"build-app: {error}")
print(f"The app is in {folder}")
