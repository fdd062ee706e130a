"""Link and run what the last release compiled, with today's tools.

The release is built from git into last-release/, once, unless
$WASMOPT_LAST_RELEASE names a tree of it that has bin/.  Each program must print
what its native build prints."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from harness import (RUNNER, TESTSUITE, Command, Result, failure, has_cxx,
                     make_parser, run, run_suite, skip_suite)

SUITE, COMMIT = "last-release", "6b542b208f4382f4446619eda933c97624b93676"
SOURCES = TESTSUITE / "wasmopt.tools/release"
GIT = ["git", "-C", str(TESTSUITE.parent)]
BUILD_SECONDS = 3600
PARTS = ["main", "first", "second"]
ENCODINGS = ["legacy", "standard"]
FLAGS = ["-w", "-fcommon"]
OLD_BYTECODE = "is linked without link-time optimisation"


@dataclass(frozen=True)
class Build:
    language: str
    encoding: str
    flags: str

    @property
    def driver(self) -> str:
        return "gcc" if self.language == "c" else "g++"

    @property
    def sources(self) -> list[Path]:
        return [next(SOURCES.glob(f"{self.language}-{part}.*")) for part in PARTS]


def build_release(top: Path, jobs: int) -> None:
    (top / "build").mkdir(parents=True, exist_ok=True)
    os.environ.pop("MAKEFLAGS", None)
    steps: list[Command] = [
        [*GIT, "archive", "-o", top / "source.tar", COMMIT], ["tar", "-xf", "source.tar"],
        ["autoreconf", "-i"],
        ["env", "-C", "build", "../configure", f"--prefix={top}/installed",
         "CFLAGS=-O1", "CXXFLAGS=-O0", *["--disable-cxx"] * (not has_cxx())],
        ["make", "-C", "build", f"-j{jobs}"], ["make", "-C", "build", "install"]]
    for step in steps:
        if not (done := run(step, top, BUILD_SECONDS)).succeeded:
            sys.exit(f"{done.command}: {done.complaint}")


def check_build(build: Build, release: Path, folder: Path) -> Iterator[Result]:
    name = f"{build.language} {build.encoding} {build.flags}"
    main, first, second = (f"{source.stem}.o" for source in build.sources)
    old, new = release / f"bin/wasm32-wasi-{build.driver}", f"wasm32-wasi-{build.driver}"
    archiver = release / "bin/wasm32-wasi-ar"
    flags = [*FLAGS, *build.flags.split()]
    own_encoding = f"-mwasm-exceptions={build.encoding}"
    steps: list[Command] = [
        [old, *flags, own_encoding, "-c", *build.sources],
        [archiver, "rcs", "libplain.a", first, second],
        [archiver, "rcsT", "libthin.a", first, second],
        [old, *flags, own_encoding, "-r", first, second, "-o", "partial.o"],
        [new, *flags, "-c", build.sources[0], "-o", "new.o"],
        [build.driver, *FLAGS, *build.sources, "-o", "native"], ["./native"]]
    for step in steps:
        if not (expected := run(step, folder)).succeeded:
            yield failure(name, "prepare", expected)
            return

    for inputs, encoding in [([main, first, second], "legacy"),
                             ([main, "libplain.a"], "legacy"),
                             ([main, "libthin.a"], "legacy"),
                             ([main, "partial.o"], "legacy"),
                             (["new.o", "libplain.a"], "legacy"),
                             ([main, "libplain.a"], "standard")]:
        label = f"{name}: {' '.join(inputs)} as {encoding}"
        linked = done = run([new, *flags, f"-mwasm-exceptions={encoding}", *inputs], folder)
        if done.succeeded:
            done = run([*RUNNER, *["--native"] * (encoding == "standard"), "a.out"], folder)
        if not done.succeeded:
            yield failure(label, "link and run", done)
        elif done.output != expected.output:
            yield Result("FAIL", label, "the output differs", done.output)
        elif inputs[1] == first and ("-flto" in flags) != (OLD_BYTECODE in linked.errors):
            yield Result("FAIL", label, "the note on old bytecode is amiss", linked.errors)
        else:
            yield Result("PASS", label)


def main() -> int:
    options = make_parser(__doc__).parse_args()
    top = Path(SUITE).absolute()
    release = Path(os.environ.get("WASMOPT_LAST_RELEASE", top / "installed")).absolute()
    if "WASMOPT_LAST_RELEASE" not in os.environ and not release.exists():
        if not (TESTSUITE.parent / ".git").exists():
            return skip_suite(SUITE, "this is no git checkout")
        if not run([*GIT, "cat-file", "-e", COMMIT]).succeeded:
            return skip_suite(SUITE, f"this checkout lacks commit {COMMIT[:7]}")
        build_release(top, options.jobs)

    builds = [Build(*choice) for choice in product(
        ["c", "cxx"] if has_cxx() else ["c"], ENCODINGS, ["-O0 -g", "-O2", "-O2 -flto"])]
    return run_suite(SUITE, lambda build, folder: check_build(build, release, folder),
                     builds, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
