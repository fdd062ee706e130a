"""Run the tests of threads at length: each many times over, at each level, under
Node.js, as native code and on wasmer; the litmus tests for ten million rounds,
with and without their ordering; and a longer stress."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from engines import STANDARD, find_engines
from harness import (COMPILER, CXX_COMPILER, LEVELS, RUNNER, TESTSUITE, Command, Result,
                     add_level_option, failure, has_cxx, make_parser, run, run_suite)

CASES = TESTSUITE / "wasmopt.levels/threads"
OTHERS = TESTSUITE / "wasmopt.once/threads"
LITMUS = CASES / "litmus.c"
# These need no more than WASI has.
PORTABLE = {"queue-and-locals", "openmp-loop", "futures-and-exceptions", "litmus", "locks"}


@dataclass(frozen=True)
class Job:
    source: Path
    flags: list[str]
    repeats: int


def expected_output(job: Job) -> str:
    path = job.source.with_suffix(".out")
    text = path.read_text() if path.exists() else ""
    return text.replace("never", "seen") if "-DUNORDERED" in job.flags else text


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "all five")
    parser.add_argument("--repeats", type=int, default=100)
    parser.add_argument("names", nargs="*", default=["*"], help="such as 'litmus*'")
    options = parser.parse_intermixed_args()
    wasmer = find_engines().get("wasmer")

    def test(job: Job, folder: Path) -> Iterator[Result]:
        name = " ".join([job.source.name, *job.flags])
        build: Command = [
            *(CXX_COMPILER if job.source.suffix == ".cc" else COMPILER), job.source,
            f"-I{TESTSUITE}/include", "-fopenmp" if "openmp" in name else "-pthread",
            *job.flags, *options.flags]
        hosts: list[tuple[str, Command, Command]] = [
            ("node", [*build, "-o", "a.wasm"], [*RUNNER, "a.wasm"]),
            ("native", ["wasmopt", "native", "--all-files", "a.wasm", "-o", "a"], ["./a"])]
        if wasmer and job.source.stem in PORTABLE:
            hosts.append(("wasmer", [*build, STANDARD, "-o", "b.wasm"],
                          [*wasmer, f"--volume={folder}:/tmp", folder / "b.wasm"]))
        for host, prepare, start in hosts:
            ran = run(prepare, folder)
            for _ in range(job.repeats if ran.succeeded else 0):
                ran = run(start, folder)
                if not ran.succeeded or ran.output != expected_output(job):
                    break
            if not ran.succeeded:
                yield failure(f"{name} {host}", "run", ran)
            elif ran.output != expected_output(job):
                yield Result("FAIL", f"{name} {host}", "the output differs", ran.output)
            else:
                yield Result("PASS", f"{name} {host}")

    jobs = [Job(source, [level], options.repeats)
            for source in sorted(CASES.glob("*.c*")) if source != LITMUS
            for level in options.levels or LEVELS]
    jobs += [Job(source, ["-O2"], -(-options.repeats // 10))
             for source in sorted(OTHERS.glob("*.c*"))]
    jobs += [Job(OTHERS / "stress.c", ["-O2", "-DROUNDS=5000"], 1),
             Job(LITMUS, ["-O2", "-DROUNDS=10000000"], 1)]
    # One processor never reorders its own accesses.
    if len(os.sched_getaffinity(0)) > 1:
        jobs.append(Job(LITMUS, ["-O2", "-DROUNDS=10000000", "-DUNORDERED"], 1))
    return run_suite("threads", test, [
        job for job in jobs if (has_cxx() or job.source.suffix == ".c")
        and any(fnmatch(job.source.name, name) for name in options.names)], 1)


if __name__ == "__main__":
    sys.exit(main())
