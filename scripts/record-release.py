#!/usr/bin/env python3
"""Fills in what a release answers to a table of command lines, for later builds to match:

scripts/record-release.py FOLDER_OF_THE_BINARY crates/grundy/tests/released/commands.txt
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

#: Prose, and what depends on the time allowed. Only their kind is kept.
FREE = {
    *("move", "why", "reason", "review", "message", "help", "takes", "source", "method"),
    *("statement", "strategy", "proof", "html", "latex", "checked_to", "automaton"),
}
KINDS = {str: "<text>", int: "<number>", list: "<list>", dict: "<object>"}


def promised(value: object, name: str = "") -> object:
    is_working = name == "working" and isinstance(value, list)
    if is_working or (name in FREE and type(value) in KINDS):
        return KINDS[type(value)]
    if isinstance(value, dict):
        if name == "games":
            value = {**value, "rules": "<text>"}
        return {name: promised(inner, name) for name, inner in value.items()}
    return [promised(inner, name) for inner in value] if isinstance(value, list) else value


def recorded(command: str, binaries: Path, files: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(files, folder, dirs_exist_ok=True)
        ran = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env={**os.environ, "PATH": f"{binaries}{os.pathsep}{os.environ['PATH']}"},
            input="",
            capture_output=True,
            text=True,
        )
    lines = [
        json.dumps(promised(json.loads(line)), separators=(",", ":")) if line[:2] == '{"' else line
        for line in ran.stdout.splitlines()
    ]
    return [f"$ {command}", f"exit {ran.returncode}", *lines]


def main() -> None:
    binaries, table = (Path(argument).resolve() for argument in sys.argv[1:])
    heading, *cases = table.read_text().split("\n$ ")
    commands = [case.partition("\n")[0] for case in cases]
    lines = [line for command in commands for line in recorded(command, binaries, table.parent)]
    table.write_text("\n".join([heading, *lines, ""]))


if __name__ == "__main__":
    main()
