#!/usr/bin/env python3
"""Holds MiniJava against the JDK's output and JaCoCo's line coverage.

It needs a JDK and Debian's libjacoco-java, and exits 1 on any unexplained difference.
docs/languages/minijava.md gives the method.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
JARS = "/usr/share/java/org.jacoco.core.jar:/usr/share/java/asm-all.jar"
JAVA = ["java", "-Dfile.encoding=UTF-8"]
JAVAC = ["javac", "-encoding", "UTF-8", "--release", "11"]

# The lines that have bytecode but take no step, and so count for JaCoCo alone.
WITHOUT_STEP = {
    "closing brace": r"}",
    "class header": r"(\w+ )*(class|interface) .*",
    "constructor header": r"((public|private) )?[A-Z]\w*\(.*\) {.*",
    "field initializer": r"(\w+ )*[\w\[\]]+ \w+ = .*;",
    "empty method": r".*\) { ?}",
    "`new` as a statement": r"new \w+\(.*\);",
}

# The lines that take a step, but for which javac may write no bytecode.
WITHOUT_BYTECODE = {
    "declaration without a value": r"[\w\[\]]+ \w+;",
    "constant loop condition": r"while \(true\) {",
    "jump to what follows": r"break;",
}

Lines = dict[int, bool]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(ROOT / "target/release/tracelight"))
    binary = parser.parse_args().bin
    examples = sorted(ROOT.glob("languages/minijava/examples/*/*.java"))
    cases = [(own, next(own.parent.glob("*.tdl")).read_text()) for own in examples]
    for output in sorted(ROOT.glob("tests/languages/minijava/*.output")):
        cases.append((output.with_suffix(".java"), 'test "main" {\n  run\n}\n'))

    differences: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        run(*JAVAC, "-cp", JARS, "-d", scratch, Path(__file__).with_name("Probe.java"))
        for index, (model, suite) in enumerate(cases):
            folder = Path(scratch, str(index))
            folder.mkdir()
            found = compare(binary, model, suite, folder)
            differences += [f"{model.name}: {difference}" for difference in found]
    print(*differences, f"{len(differences)} unexplained differences", sep="\n")
    return 1 if differences or not cases else 0


def compare(binary: str, model: Path, suite: str, folder: Path) -> list[str]:
    """Prints the figures of one program, and gives what is wrong with them."""
    source = model.read_text(encoding="utf-8")
    tests = re.findall(r"^test .*?^}", suite, re.MULTILINE | re.DOTALL)
    prefix = compile_with_driver(source, tests, folder)
    (folder / "suite.tdl").write_text(suite)
    options = ("--language", "minijava", "--format", "json")
    differences = []

    if main_class(source):
        printed = run(*JAVA, "-cp", folder / "program", prefix + main_class(source))
        ours = json.loads(run(binary, "run", model, *options))["output"]
        if ours != printed.splitlines():
            differences.append(f"it prints {ours}, and the JDK {printed.splitlines()}")

    command = (binary, "coverage", folder / "suite.tdl", "--model", model, *options)
    report = json.loads(run(*command, accepted=(0, 1)))
    probe = (*JAVA, "-cp", f"{JARS}:{folder.parent}", "Probe")
    classes = (folder / "program", folder / "driver", prefix + "Driver")
    agreeing = compared = 0
    total: Lines = {}
    for number, row in enumerate(report["tests"]):
        answers = map(str.split, run(*probe, *classes, number).splitlines())
        theirs = {int(line): reached == "true" for line, reached in answers}
        total = {line: theirs[line] or total.get(line, False) for line in theirs}
        for line, covered in statement_lines(report, row).items():
            compared += line in theirs
            agreeing += theirs.get(line) == covered
            if theirs.get(line, covered) != covered:
                found = f"{covered} here, {theirs[line]} in JaCoCo"
                differences.append(f"`{row['name']}` covers line {line}: {found}")

    own = statement_lines(report, report["total"])
    print(
        f"{model.name}: {len(tests)} tests, {agreeing} of {compared} pairs agree;",
        f"lines {sum(own.values())}/{len(own)} here,",
        f"{sum(total.values())}/{len(total)} in JaCoCo",
    )
    return [
        *differences,
        *unexplained("JaCoCo", total.keys() - own.keys(), WITHOUT_STEP, source),
        *unexplained("Tracelight", own.keys() - total.keys(), WITHOUT_BYTECODE, source),
    ]


def unexplained(
    tool: str, lines: set[int], forms: dict[str, str], source: str
) -> list[str]:
    """Prints the kinds of line that one tool alone counts, and gives those of none."""
    kinds: Counter[str] = Counter()
    strangers = []
    for line in sorted(lines):
        text = source.splitlines()[line - 1].strip()
        fits = [kind for kind, form in forms.items() if re.fullmatch(form, text)]
        kinds.update(fits[:1])
        if not fits:
            strangers.append(f"only {tool} counts line {line}: {text}")
    if kinds:
        print(f"  {tool} alone: {dict(kinds)}")
    return strangers


def statement_lines(report: Any, row: Any) -> Lines:
    """Each line on which a traced statement or call starts, and whether one is covered."""
    lines: Lines = {}
    for element in report["elements"]:
        status = row["elements"].get(element["element"], "not-traced")
        if status != "not-traced" and element["class"] not in ("Program", "Method"):
            line = element["location"]["line"]
            lines[line] = lines.get(line, False) or status == "covered"
    return lines


def compile_with_driver(source: str, tests: list[str], folder: Path) -> str:
    """Compiles the program, and a class with a method for each test. Gives `package.`."""
    public = re.search(r"^public class (\w+)", source, re.MULTILINE)
    program = folder / f"{public[1] if public else 'Program'}.java"
    program.write_text(source, encoding="utf-8")
    run(*JAVAC, "-d", folder / "program", program)

    package = re.search(r"^package ([\w.]+);", source, re.MULTILINE)
    methods = "\n".join(
        f"public static void test{number}() {{ {translate(test, source)} }}"
        for number, test in enumerate(tests)
    )
    driver = folder / "Driver.java"
    driver.write_text(
        f"{package[0] if package else ''} public class Driver {{{methods}}}"
    )
    run(*JAVAC, "-cp", folder / "program", "-d", folder / "driver", driver)
    return f"{package[1]}." if package else ""


def translate(test: str, source: str) -> str:
    """The Java for a test's `run`, `new` and `call` statements.

    An object's variable is named after its class, so both kinds of call read the same.
    """
    statements = []
    for line in map(str.strip, test.splitlines()):
        if line == "run":
            statements.append(f"{main_class(source)}.main(new String[0]);")
        elif made := re.fullmatch(r"new (\w+)\(.*\)", line):
            statements.append(f"{made[1]} {made[1]} = {line};")
        elif call := re.fullmatch(r"call (\w+\.(\w+)\(.*\))", line):
            array = re.search(rf"\b{call[2]}\([^)]*?(\w+\[\])", source)
            typed = call[1].replace("{", f"new {array[1]} {{") if array else call[1]
            statements.append(f"{typed};")
    return " ".join(statements)


def main_class(source: str) -> str:
    """The name of the class that has `main`, or nothing."""
    before, found, _ = source.partition("static void main(")
    names: list[str] = re.findall(r"^(?:public )?class (\w+)", before, re.MULTILINE)
    return names[-1] if found else ""


def run(*command: object, accepted: tuple[int, ...] = (0,)) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in accepted:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    sys.exit(main())
