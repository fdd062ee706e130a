"""Check that random links print what they print with GNU ld, or fail as they do.

Each run of 40 seeds shares a pool of objects and archives, and every fourth pool
is mostly compiled with -flto, which must change nothing but the order within a
section.  A seed picks some of its pool, their order, and the options around them.

We differ from GNU ld on purpose in two ways, and its command allows for both.
An archive that comes too early is searched again at the end, and only live code
makes an undefined symbol an error."""

import os
import random
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from harness import (COMPILER, TESTSUITE, Command, Finished, Result, failure,
                     make_parser, run, run_suite)
from link_sources import NAMES, Source, fallback_source, random_source

SEEDS_IN_POOL, MAINS, OTHERS, ARCHIVES = 40, 3, 12, 8
FLAGS = ["-w", "-c", "-fcommon", "-fno-exceptions"]
NATIVE_COMPILER = ["gcc", "-fno-pie", "-fno-stack-protector", "-ffunction-sections",
                   "-fdata-sections", "-fno-asynchronous-unwind-tables", "-fno-gnu-unique"]
FALLBACK = "libweak.a"


def object_of(source: Source) -> str:
    return f"{Path(source.name).stem}.o"


class Pool:
    def __init__(self, number: int) -> None:
        chance = random.Random(f"pool {number}")
        self.level = chance.choice(["-O0", "-O2"])
        self.mains = [random_source(chance, 1 + i, True) for i in range(MAINS)]
        self.others = [random_source(chance, 10 + i, False) for i in range(OTHERS)]
        self.archives = {f"lib{i}.a": chance.sample(self.others, chance.randint(1, 5))
                         for i in range(ARCHIVES)}
        self.archives[FALLBACK] = [fallback_source(chance, 99)]
        self.thin = {name for name in self.archives if chance.random() < 0.4}
        self.sources = self.mains + self.others + self.archives[FALLBACK]
        self.with_lto = [source.name for source in self.sources
                         if number % 4 == 3 and chance.random() < 0.75]

    def commands(self, is_ours: bool, flags: list[str]) -> Iterator[Command]:
        compiler = [*(COMPILER + flags if is_ours else NATIVE_COMPILER), *FLAGS, self.level]
        with_lto = self.with_lto if is_ours else []
        yield [*compiler, TESTSUITE / "link/say.c",
               *(f"../{source.name}" for source in self.sources
                 if source.name not in with_lto)]
        if with_lto:
            yield [*compiler, "-flto", *(f"../{name}" for name in with_lto)]
        for name, members in self.archives.items():
            yield ["wasm32-wasi-ar" if is_ours else "ar",
                   "rcsT" if name in self.thin else "rcs", name, *map(object_of, members)]


@dataclass
class Case:
    """Arguments for a linker.  PARTIAL's, if any, make an object that FINAL names."""

    seed: int
    partial: list[str]
    final: list[str]
    archives: list[str]
    driver_flags: list[str]


def make_case(seed: int, pool: Pool) -> Case:
    chance = random.Random(seed)
    archives = chance.sample(sorted(pool.archives.keys() - {FALLBACK}), chance.randint(1, 5))
    # A run of arguments that stay together, with the archives among them.
    units: list[tuple[list[str], list[str]]] = []
    for name in archives:
        spelling = chance.choice([name, f"-l{name[3:-2]}"])
        if chance.random() < 0.08:
            units.append((["--whole-archive", spelling, "--no-whole-archive"], []))
        else:
            units += [([spelling], [name])] * chance.choice([1, 1, 1, 2])
    chance.shuffle(units)
    for source in [*chance.sample(pool.others, chance.randint(0, 3)),
                   chance.choice(pool.mains)]:
        units.insert(chance.choice([0, chance.randint(0, len(units))]),
                     ([object_of(source)], []))
    if chance.random() < 0.8:
        units.insert(chance.choice([len(units), chance.randint(0, len(units))]),
                     ([FALLBACK], [FALLBACK]))

    partial: list[str] = []
    if chance.random() < 0.25:
        start = chance.choice([i for i, (words, _) in enumerate(units)
                               if words[0].endswith(".o")])
        taken = slice(start, start + chance.randint(1, 3))
        partial = [word for words, _ in units[taken] for word in words]
        units[taken] = [([f"part{seed}.o"], [])]
    if chance.random() < 0.3:
        start, end = sorted(chance.sample(range(len(units) + 1), 2))
        units.insert(end, (["--end-group"], []))
        units.insert(start, (["--start-group"], []))
    options = [*[f"--undefined={chance.choice(NAMES)}"] * (chance.random() < 0.15),
               *["--allow-multiple-definition"] * (chance.random() < 0.15)]
    return Case(seed, partial, options + [word for words, _ in units for word in words],
                [name for _, names in units for name in names],
                chance.choice([[], [], ["-O2"], ["-g"], ["-O2", "-s"]]))


def link_natively(case: Case, pool: Pool, folder: Path) -> Finished:
    if case.partial:
        # Sections of one name must stay apart, to be collected one by one.
        done = run(["ld", "-r", "--unique", "-L.", *case.partial,
                    "-o", f"part{case.seed}.o"], folder)
        if not done.succeeded:
            return done
    command = ["ld", "-L.", "say.o", "-o", str(case.seed), *case.final]
    done = run(command, folder)
    missing = set(re.findall(r"undefined reference to `(\w+)'", done.errors))
    if not missing:
        return done
    is_early = any(missing & member.defines
                   for name in case.archives for member in pool.archives[name])
    return run([*command, "--gc-sections",
                *["--start-group", *case.archives, "--end-group"] * is_early], folder)


def link_ours(case: Case, folder: Path) -> Finished:
    def link(words: list[str], *flags: str) -> Finished:
        return run([*COMPILER, "-L.", *flags,
                    *(f"-Wl,{word}" if word.startswith("--") else word for word in words)],
                   folder)

    if case.partial:
        done = link(case.partial, "-r", "-o", f"part{case.seed}.o")
        if not done.succeeded:
            return done
    return link(["say.o", *case.final], *case.driver_flags, "-o", str(case.seed))


def compare_failure(case: Case, native: Finished, ours: Finished, folder: Path) -> Result:
    kind, pattern = (("duplicate", "multiple definition of")
                     if "multiple definition" in native.errors
                     else ("undefined", "undefined reference to"))
    name = f"seed {case.seed}"
    expected = set(re.findall(rf"{pattern} `(\w+)'", native.errors))
    found = set(re.findall(rf"{kind} symbol: (\w+)", ours.errors))
    if ours.status == 1 and expected & found and not (folder / str(case.seed)).exists():
        return Result("PASS", name, f"{kind} symbol")
    return Result("FAIL", name, f"GNU ld finds {kind} {' '.join(sorted(expected))}",
                  f"$ {native.command}\n{native.errors}$ {ours.command}\n{ours.errors}")


def printed_lines(text: str, pool: Pool) -> list[str]:
    return [line for is_entry, lines in groupby(text.splitlines(),
                                                lambda line: line.startswith("entry"))
            for line in (sorted(lines) if is_entry and pool.with_lto else lines)]


def compare_output(case: Case, pool: Pool, folder: Path) -> Result:
    name = f"seed {case.seed}"
    native = run([f"./{case.seed}"], folder / "native")
    if not native.succeeded or "main of" not in native.output:
        return failure(name, "run natively", native)
    expected = printed_lines(native.output, pool)
    found = printed_lines((folder / f"ours/{case.seed}.out").read_text(), pool)
    for wanted, line in zip([*expected, "the end"], [*found, "the end"]):
        if line != wanted:
            return Result("FAIL", name, f"prints '{line}' for '{wanted}'",
                          f"-r: {shlex.join(case.partial)}\n{shlex.join(case.final)}")
    return Result("PASS", name)


def check_seeds(seeds: list[int], flags: list[str], folder: Path) -> Iterator[Result]:
    pool = Pool(seeds[0] // SEEDS_IN_POOL)
    for source in pool.sources:
        (folder / source.name).write_text(source.text)
    for side in ("native", "ours"):
        (folder / side).mkdir()
        for command in pool.commands(side == "ours", flags):
            if not (done := run(command, folder / side)).succeeded:
                yield failure(f"seed {seeds[0]}", "build the pool", done)
                return

    linked = []
    for case in (make_case(seed, pool) for seed in seeds):
        native = link_natively(case, pool, folder / "native")
        ours = link_ours(case, folder / "ours")
        if not native.succeeded:
            yield compare_failure(case, native, ours, folder / "ours")
        elif not ours.succeeded:
            yield failure(f"seed {case.seed}", "link", ours)
        else:
            linked.append(case)
    done = run(["node", TESTSUITE / "link/run-many.js",
                *(str(case.seed) for case in linked)], folder / "ours")
    for case in linked:
        yield (compare_output(case, pool, folder) if done.succeeded
               else failure(f"seed {case.seed}", "run", done))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="leave each pool's sources, objects and programs there")
    options = parser.parse_args()
    os.environ["LC_ALL"] = "C"

    def test(seeds: list[int], folder: Path) -> Iterator[Result]:
        yield from check_seeds(seeds, options.flags, folder)
        if options.keep:
            shutil.copytree(folder, options.keep / str(seeds[0]), dirs_exist_ok=True)

    pools = groupby(range(options.seed, options.seed + options.count),
                    lambda seed: seed // SEEDS_IN_POOL)
    return run_suite("links", test, [list(seeds) for _, seeds in pools], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
