"""Time commands beside each other, so that the machine's moods hit all alike.

A shared machine's speed can drift by half within seconds.  In a race the commands
run at once on one processor, which changes between them every few milliseconds,
and each is charged its processor time.  Taking turns is for engines that compile
on a second processor: each command runs alone, by the clock."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Command, Finished, run

STEP_SECONDS = 600

# The seconds that each named command took, and what it printed.
Round = dict[str, tuple[float, str]]
Method = Callable[[dict[str, Command]], Round]


def must_run(command: Command, folder: Path | None = None) -> Finished:
    finished = run(command, folder, STEP_SECONDS)
    if not finished.succeeded:
        sys.exit(f"{finished.command}\n{finished.errors}{finished.complaint}")
    return finished


def race(commands: dict[str, Command]) -> Round:
    processor = str(max(os.sched_getaffinity(0)))

    def charge(command: Command) -> tuple[float, str]:
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
            process = subprocess.Popen(
                ["timeout", str(STEP_SECONDS), "taskset", "-c", processor, *command],
                cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
            assert process.stdout
            output = process.stdout.read()
            _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        return usage.ru_utime + usage.ru_stime, output

    with ThreadPoolExecutor(len(commands)) as pool:
        return dict(zip(commands, pool.map(charge, commands.values())))


def take_turns(commands: dict[str, Command]) -> Round:
    def clock(command: Command) -> tuple[float, str]:
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
            start = time.perf_counter()
            output = must_run(command, Path(folder)).output
            return time.perf_counter() - start, output

    return {name: clock(command) for name, command in commands.items()}


def sample(method: Method, commands: dict[str, Command],
           rounds: int) -> dict[str, list[float]]:
    """The seconds of each command in each round.  All must print the same."""
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        results = method(commands)
        if len({output for _, output in results.values()}) != 1:
            sys.exit(f"the checksums differ: {results} from {commands}")
        for name, (seconds, _) in results.items():
            samples[name].append(seconds)
    return samples


def settle(method: Method, samples: list[float]) -> float:
    """A race's rounds are all fair.  Turns are fair only at their best."""
    return sum(samples) / len(samples) if method is race else min(samples)
