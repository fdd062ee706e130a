"""What the test drivers share: running commands under limits, and reporting.

The tools are found on PATH, and files are written under the current directory;
the makefile sets both for the build tree."""

import argparse
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

TESTSUITE = Path(__file__).resolve().parent.parent
GCC_SOURCE = Path("gcc-source").absolute()
RESULTS = Path("test-results").absolute()
HOME = Path("lib/wasmopt").absolute()

COMPILER = ["wasm32-wasi-gcc", "-fplugin-arg-wasmopt-verify"]
CXX_COMPILER = ["wasm32-wasi-g++", "-fplugin-arg-wasmopt-verify"]
PEER_VERSION = 22 if shutil.which("clang-22") else 19
PEER = [f"clang-{PEER_VERSION}", "--target=wasm32-wasi", "-Wno-deprecated"]
RUNNER = ["wasmopt", "run", "--all-files"]
VALIDATOR = ["wasm-validate", "--enable-tail-call", "--enable-exceptions",
             "--enable-threads"]
LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os"]

MEMORY_LIMIT = 4 << 30
TIME_LIMIT = 120.0
INSTALL_SECONDS = 900

Command = Sequence[str | Path]
Job = TypeVar("Job")


@dataclass(frozen=True)
class Finished:
    """How a command ended.  The status is None if it ran out of time."""

    command: str
    status: int | None
    output: str
    errors: str

    @property
    def succeeded(self) -> bool:
        return self.status == 0

    @property
    def complaint(self) -> str:
        """The one line that best says what went wrong."""
        if self.status is None:
            return "ran out of time"
        lines = self.errors.splitlines()
        telling = [line for line in lines if "error" in line or "sorry" in line]
        return (telling + lines + [f"exit status {self.status}"])[0][-200:]


@dataclass(frozen=True)
class Result:
    """One test's verdict, in DejaGnu's words: PASS, FAIL, UNSUPPORTED..."""

    verdict: str
    name: str
    reason: str = ""
    log: str = ""

    def __str__(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return f"{self.verdict}: {self.name}{reason}"


def failure(name: str, step: str, finished: Finished) -> Result:
    log = f"$ {finished.command}\n{finished.output[-20000:]}{finished.errors[-4000:]}"
    return Result("FAIL", name, f"{step}: {finished.complaint}", log)


def run(command: Command, folder: Path | None = None,
        seconds: float = TIME_LIMIT) -> Finished:
    """Run a command; when time is up, end it and all that it started."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True, errors="replace",
                          start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return Finished(shlex.join(words), None, "", "")
        return Finished(shlex.join(words), process.returncode, output, errors)


@contextmanager
def in_background(command: Command) -> Iterator[None]:
    """Have a command run meanwhile; then end it and all that it started."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                          start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def install_from_conda(prefix: Path, *packages: str) -> bool:
    """Install packages of conda-forge; return False if there is no micromamba."""
    if not shutil.which("micromamba"):
        return False
    installed = run(["micromamba", "create", "--yes", "--prefix", prefix,
                     "--override-channels", "--channel", "conda-forge", *packages],
                    seconds=INSTALL_SECONDS)
    if not installed.succeeded:
        sys.exit(f"{installed.command}: {installed.complaint}")
    return True


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("-j", "--jobs", type=int,
                        default=len(os.sched_getaffinity(0)))
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more flags for our compiler: --flags='-a -b'")
    return parser


def add_level_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("-O", dest="levels", action="append", metavar="LEVEL",
                        type=lambda level: f"-O{level}",
                        help=f"a level, which may be repeated; default: {default}")


def has_cxx() -> bool:
    return (HOME / "c++").exists()


def has_fortran() -> bool:
    return (HOME / "fortran/libgfortran.a").exists()


def skip_suite(suite: str, reason: str) -> int:
    """Record that the whole suite cannot run, and return an exit status."""
    result = Result("UNSUPPORTED", suite, reason)
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / f"{suite}.sum").write_text(f"{result}\n")
    print(result)
    return 0


def run_suite(suite: str, test: Callable[[Job, Path], Iterable[Result]],
              jobs: Iterable[Job], workers: int, memory: int = MEMORY_LIMIT) -> int:
    """Give each job to `test` with an empty folder, print the surprises, write
    SUITE.sum and SUITE.log, and return an exit status."""
    def in_folder(job: Job) -> list[Result]:
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
            return list(test(job, Path(folder)))

    # Unlike a limit on addresses, this lets engines reserve guard regions.
    resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    RESULTS.mkdir(exist_ok=True)
    counts: Counter[str] = Counter()
    with (open(RESULTS / f"{suite}.sum", "w", buffering=1) as summary,
          open(RESULTS / f"{suite}.log", "w", buffering=1) as log,
          ThreadPoolExecutor(workers) as pool):
        for results in pool.map(in_folder, jobs):
            for result in results:
                counts[result.verdict] += 1
                print(result, file=summary)
                if result.log:
                    print(result, result.log, sep="\n", file=log)
                if result.verdict in ("FAIL", "XPASS"):
                    print(result, flush=True)
    totals = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    print(f"{suite}: {totals or 'no test was selected'}")
    return int(counts["FAIL"] + counts["XPASS"] > 0 or not counts)
