#!/usr/bin/env python3
"""Times `tracelight metamorphic` on 300 data centres: 89,700 ordered pairs, with 5 relations.

Each run is a whole process, which reads the models, simulates each, judges every tuple and prints
its answer to a file. It exits 1 if the tuples that are evaluable are not those that it works out
itself, or if the median of the runs in either format takes 2 s or more.
"""

import argparse
import itertools
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CENTRES = 300
RUNS = 5
LIMIT_SECONDS = 2.0

PROGRAM = """metamodel centre "datacentre" with m1, m2
models "centres"
metamodel workload "datacentre" with w1, w2
models "workloads"
centre input Features {
  context DataCentre def: Nodes: Int = racks->collect(numBoards * board.nodesPerBoard)->sum()
  context NodeType def: Cores: Int = CPUCores
  context NodeType def: Memory: Int = MEMSpeed
  context NodeType def: Disk: Int = DiskSpeed
  context Network def: Bandwidth: Int = bandwidth
}
output Features { Time: Double  Energy: Double }
MetamorphicRelations {
  Nodes = [(Nodes(m1) > Nodes(m2) and w1 == w2) implies Time(m1) <= Time(m2)]
  Cores = [(Cores(m1) > Cores(m2) and w1 == w2) implies Energy(m1) <= Energy(m2) within 1%]
  Memory = [(Memory(m1) > Memory(m2) and w1 == w2) implies Time(m1) < Time(m2)]
  Disk = [(Disk(m1) > Disk(m2) and w1 == w2) implies Time(m1) <= Time(m2)]
  Network = [
    (Bandwidth(m1) > Bandwidth(m2) and sameExcept(m1, m2, Network.bandwidth))
    implies Time(m1) <= Time(m2)
  ]
}
"""
PROCESSOR = 'processor Toy { language "datacentre" output { Time = time  Energy = energy } }'
WORKLOAD = 'workloads { workload "day" { trace "20" trace "65" trace "90" } }'


class Centre(NamedTuple):
    boards: int
    cores: int
    memory: int
    disk: int
    bandwidth: int

    def text(self) -> str:
        return f"""datacentre {{
  network {{ bandwidth {self.bandwidth} latency 10 }}
  rack with {self.boards} boards {{
    board with 8 nodes {{
      switch
      node with {self.cores} cores {{ cpu 1000 memory {self.memory} disk {self.disk} }}
    }}
  }}
}}
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(ROOT / "target/release/tracelight"))
    binary = parser.parse_args().bin
    choices = [4, 8, 16, 32, 64], [1, 2, 4, 8], [800, 1600, 3200], [20, 80, 320], [100, 900, 4000]
    every = [Centre(*values) for values in itertools.product(*choices)]
    centres = random.Random(1).sample(every, CENTRES)
    is_met = True
    with tempfile.TemporaryDirectory() as scratch:
        lab, answer = Path(scratch, "lab"), Path(scratch, "answer")
        write(lab, centres)
        for form in ["text", "json"]:
            command = [binary, "metamorphic", str(lab), "--format", form]
            walls, users = zip(*(measure(command, answer) for _ in range(RUNS)), strict=True)
            wall, user = statistics.median(walls), statistics.median(users)
            size = answer.stat().st_size / 1e6
            print(f"{form}: {wall:.2f} s ({user:.2f} s of user CPU time), {size:.1f} MB of output")
            is_met &= wall < LIMIT_SECONDS
        results = json.loads(answer.read_bytes())["results"]
    found = len(results), sum(own["outcome"] != "not-evaluable" for own in results)
    expected = 5 * CENTRES * (CENTRES - 1), evaluable(centres)
    print(f"tuples, and those that are evaluable: {found}; expected: {expected}")
    return 0 if is_met and found == expected else 1


def write(lab: Path, centres: list[Centre]) -> None:
    files = {"cloud.gotten": PROGRAM, "toy.processor": PROCESSOR, "workloads/day.dc": WORKLOAD}
    files |= {f"centres/centre_{index:05}.dc": own.text() for index, own in enumerate(centres)}
    for name, text in files.items():
        (lab / name).parent.mkdir(parents=True, exist_ok=True)
        (lab / name).write_text(text)


def evaluable(centres: list[Centre]) -> int:
    """The number of tuples whose premise holds."""
    return sum(
        sum(one > other for one, other in zip(a[:4], b[:4], strict=True))
        + (a[:4] == b[:4] and a.bandwidth > b.bandwidth)
        for a, b in itertools.permutations(centres, 2)
    )


def measure(command: list[str], answer: Path) -> tuple[float, float]:
    """Gives the wall time and the user CPU time."""
    with answer.open("wb") as output:
        user, wall = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime, time.perf_counter()
        done = subprocess.run(command, check=False, stdout=output, stderr=subprocess.PIPE)
        wall = time.perf_counter() - wall
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return wall, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - user


if __name__ == "__main__":
    sys.exit(main())
