"""One whole process: how long it takes, and what it answers."""

from __future__ import annotations

import os
import re
import resource
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

#: A run that is shorter than this is made three times, and the median counts.
SHORT_SECONDS = 2.0


class Failure(Exception):
    """A program failed, or two disagree. No table is written from such a run."""


@dataclass(frozen=True)
class Call:
    command: Sequence[str]
    #: Finds the answer in the output. Several matches are joined.
    answer: str
    input: str = ""
    #: Other words for answers, so that two programs' can be compared.
    words: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    #: None if the time limit came first.
    answer: str | None


def _answer(call: Call, output: str) -> str:
    found = re.findall(call.answer, output, re.MULTILINE)
    if not found:
        raise Failure(f"`{' '.join(call.command)}` gave no answer: {output[-300:]}")
    return " ".join(dict(call.words).get(word, word) for word in found)


def once(call: Call, limit: float) -> Timing:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(call.input.encode())
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(call.command, stdin=given, stdout=printed, stderr=printed)
        # Not `process.kill`, which may collect the process, and with it what it has used.
        alarm = threading.Timer(limit, os.kill, [process.pid, signal.SIGKILL])
        alarm.start()
        try:
            usage: resource.struct_rusage
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        finally:
            alarm.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(max(0, printed.seek(0, os.SEEK_END) - (1 << 20)))
        output = printed.read().decode(errors="replace")
    megabytes = usage.ru_maxrss / 1024
    if seconds >= limit:
        return Timing(limit, megabytes, None)
    if process.returncode != 0:
        raise Failure(
            f"`{' '.join(call.command)}` ended with {process.returncode}: {output[-300:]}"
        )
    return Timing(seconds, megabytes, _answer(call, output))


def timed(call: Call, limit: float) -> Timing:
    first = once(call, limit)
    if first.seconds >= SHORT_SECONDS or first.answer is None:
        return first
    again = [once(call, limit).seconds for _ in range(2)]
    return replace(first, seconds=median([first.seconds, *again]))


def fastest(calls: Sequence[Call], limit: float) -> Timing:
    """The best of several ways to ask. None is given longer than the best so far."""
    best = timed(calls[0], limit)
    for call in calls[1:]:
        other = timed(call, best.seconds)
        if other.answer is not None and other.seconds < best.seconds:
            best = other
    return best
