#!/usr/bin/env python3
"""Connects a system under test to `tracelight metamorphic --program`.

Tracelight starts this once for each test case. Adapt the three duties of a processor below.
"""

import json
import re
import subprocess
import sys
from typing import Any

# What starts the system under test, such as ["java", "-jar", "simulator.jar"].
COMMAND: list[str] = []

# The output features, and what the `Processor` block asks a processor to say of itself.
OUTPUTS: list[str] = []
METADATA: dict[str, str] = {}


def generate(models: list[dict[str, Any]]) -> str:
    """Turn a test case into the system's input.

    There is one model for each metamodel, with its `metamodel`, `path`, `text` and `features`.
    """
    features = (item for model in models for item in model["features"].items())
    return "".join(f"{name}={json.dumps(value)}\n" for name, value in features)


def execute(given: str) -> str:
    """Run the system on that input, and return what it prints."""
    if not COMMAND:
        sys.exit(f"set COMMAND in {sys.argv[0]}")
    done = subprocess.run(COMMAND, input=given, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def get_features(printed: str) -> dict[str, str]:
    """Read the output features from lines such as `Time: 812.5`."""
    found = (re.search(rf"\b({re.escape(name)})\s*[:=][ \t]*(.*)", printed) for name in OUTPUTS)
    return {match[1]: match[2] for match in found if match}


if __name__ == "__main__":
    case = json.load(sys.stdin.buffer)
    for name, value in (METADATA | get_features(execute(generate(case["models"])))).items():
        sys.stdout.buffer.write(f"{name}={value}\n".encode())
