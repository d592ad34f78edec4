#!/usr/bin/env python3
"""Times the search for 20 follow-ups of one data centre for one relation.

Each run is a whole process in a fresh workspace: it loads the language, searches, runs every
follow-up on the simulators, shrinks those that fail and writes the files. It exits 1 if a search
finds fewer than 20, or if the median of its runs takes 1 s or more.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COUNT = 20
RUNS = 5
LIMIT_SECONDS = 1.0

RECIPE = """followups for centre using MR1
Nodes -> decrease [1] Rack.numBoards keeping { Rack.numBoards > 0 };
         decrease [1] Board.nodesPerBoard keeping { Board.nodesPerBoard > 0 }
maximize (Nodes(m1) - Nodes(m2))
maxSolutions 50
"""

# The example, the relation, and the text of its `.followup` file if it has one.
SEARCHES: dict[str, tuple[str, str, str | None]] = {
    "derived from the premise": ("datacentre/cloud", "MR1", None),
    "by a .followup file": ("datacentre/cloud", "MR1", RECIPE),
    "derived, with failures to shrink": ("datacentre/cloud-rival", "MoreNodes", None),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(ROOT / "target/release/tracelight"))
    binary = parser.parse_args().bin
    is_met = True
    for title, search in SEARCHES.items():
        counts, walls, users = zip(*(measure(binary, *search) for _ in range(RUNS)), strict=True)
        wall, user = statistics.median(walls), statistics.median(users)
        print(f"{title}: {min(counts)} follow-ups in {wall:.3f} s ({user:.3f} s of user CPU time)")
        is_met &= min(counts) >= COUNT and wall < LIMIT_SECONDS
    return 0 if is_met else 1


def measure(
    binary: str, example: str, relation: str, recipe: str | None
) -> tuple[int, float, float]:
    """Gives the follow-ups found before any were shrunk, the wall time and the user CPU time."""
    with tempfile.TemporaryDirectory() as scratch:
        lab = Path(scratch, "lab")
        subprocess.run([binary, "new", example, lab], check=True, capture_output=True)
        for other in [*lab.glob("*.followup"), *lab.glob("centres/*.dc")]:
            if other.name != "large.dc":
                other.unlink()
        if recipe is not None:
            (lab / "nodes.followup").write_text(recipe)
        flags = ["--relation", relation, "--count", str(COUNT), "--format", "json"]
        user, wall = user_seconds(), time.perf_counter()
        command: list[str | Path] = [binary, "follow-ups", lab, *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        wall, user = time.perf_counter() - wall, user_seconds() - user
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    found = json.loads(done.stdout)["follow_ups"]
    changes = {change for own in found for change in [own["change"], *own["shrunk_from"]]}
    return len(changes), wall, user


def user_seconds() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


if __name__ == "__main__":
    sys.exit(main())
