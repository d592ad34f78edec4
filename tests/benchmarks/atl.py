#!/usr/bin/env python3
"""Times UML2ER on large models, and 14 contracts on 100 small ones.

Each run is a whole process, which reads its files and writes its answer. It exits 1 if an answer
is wrong, if a median is over its limit, or if time or memory grows faster than the model.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

RUNS = 5
ELEMENTS = 100_000
TRANSFORM_SECONDS = 0.75
CONTRACTS_SECONDS = 0.110
# The large model has this many times the elements, and may cost this much more for each.
SCALE = 4
SLACK = 1.5

# The example has twelve.
MORE_CONTRACTS = """
SrcProperty.allInstances()->select(p | not p.complexType.oclIsUndefined())->forAll(p |
  TrgReference.allInstances()->exists(r | r.name = p.name and r.type.name = p.complexType.name))
TrgEntityType.allInstances()->forAll(e | SrcClass.allInstances()->exists(c |
  c.name = e.name and c.ownedProperty->collect(p | p.name) = e.features->collect(f | f.name)))
"""

XSI_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:6.0f} ms {self.cpu * 1000:6.0f} ms of CPU {self.megabytes:5.0f} MB"


def run(command: list[str], folder: Path) -> Cost:
    """Runs a command that must succeed. What it prints is left in `answer`."""
    with (folder / "answer").open("wb") as answer:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=answer)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


def measure(command: list[str], folder: Path) -> Cost:
    costs = [run(command, folder) for _ in range(RUNS)]
    return Cost(*(statistics.median(column) for column in zip(*costs)))


def write_diagram(path: Path, classes: int) -> None:
    """One package, whose classes each have two attributes and two references to other classes."""
    with path.open("w") as file:
        file.write('<uml:Package xmlns:uml="http://SimpleUML" name="P">\n')
        for number in range(classes):
            near, far = (number + 1) % classes, number * 7919 % classes
            file.write(
                f'<ownedElements name="C{number}">\n'
                f'  <ownedProperty name="a{number}" primitiveType="String"/>\n'
                f'  <ownedProperty name="b{number}"/>\n'
                f'  <ownedProperty name="c{number}" complexType="//@ownedElements.{near}"/>\n'
                f'  <ownedProperty name="d{number}" complexType="//@ownedElements.{far}"'
                ' isContainment="true"/>\n'
                "</ownedElements>\n"
            )
        file.write("</uml:Package>\n")


def is_right(path: Path, classes: int) -> bool:
    found: Counter[str] = Counter()
    last = None
    for _, element in ElementTree.iterparse(path):
        if element.tag == "features":
            found[element.attrib[XSI_TYPE].split(":")[1]] += 1
            last = element.get("type")
        element.clear()
    wanted = {"Attribute": 2 * classes, "WeakReference": classes, "StrongReference": classes}
    return found == wanted and last == f"//@entities.{(classes - 1) * 7919 % classes}"


def transform(binary: str, folder: Path, elements: int) -> Cost:
    write_diagram(folder / "large.xmi", elements // 5)
    cost = measure([binary, "transform", "--in", "large.xmi", "--out", "er.xmi"], folder)
    if not is_right(folder / "er.xmi", elements // 5):
        sys.exit(f"the target of {elements:,} elements is wrong")
    print(f"transform, {elements:7,} elements {cost}")
    return cost


def contracts(binary: str, folder: Path) -> Cost:
    with (folder / "contracts.ocl").open("a") as file:
        file.write(MORE_CONTRACTS)
    run([binary, "generate", "SimpleUml.emf", "--count", "100", "--out", "small"], folder)
    cost = measure([binary, "contracts", "--inputs", "small", "--format", "json"], folder)
    checked = json.loads((folder / "answer").read_text())["contracts"]
    inputs = {sum(own["rules"][0][n] for n in ("ncf", "nuf", "ncs", "nus")) for own in checked}
    if len(checked) != 14 or inputs != {100}:
        sys.exit("not all 14 contracts were checked on 100 inputs")
    print(f"14 contracts, 100 inputs    {cost}")
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, type=Path)
    parser.add_argument("--cpu", action="store_true", help="hold CPU time to the limits")
    arguments = parser.parse_args()
    binary = str(arguments.bin.resolve())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        subprocess.run([binary, "new", "atl/uml2er", folder], check=True, capture_output=True)
        small = contracts(binary, folder)
        usual = transform(binary, folder, ELEMENTS)
        large = transform(binary, folder, SCALE * ELEMENTS)
    clock = "cpu" if arguments.cpu else "wall"
    bounds = [
        ("the transformation's time", getattr(usual, clock), TRANSFORM_SECONDS),
        ("the contracts' time", getattr(small, clock), CONTRACTS_SECONDS),
        ("the growth of time", large.cpu / usual.cpu, SCALE * SLACK),
        ("the growth of memory", large.megabytes / usual.megabytes, SCALE * SLACK),
    ]
    for name, value, limit in bounds:
        if value >= limit:
            print(f"{name} is {value:.3f}, and the limit is {limit}")
    return int(any(value >= limit for _, value, limit in bounds))


if __name__ == "__main__":
    sys.exit(main())
