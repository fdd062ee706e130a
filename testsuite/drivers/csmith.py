"""Compare random programs from csmith with their `gcc -m32` builds.

Each seed runs at one level, with or without -flto, as its number picks.  A
seed whose native program does not finish in a second is passed over and does
not count.  Programs and native outputs are kept in csmith-cache/."""

import itertools
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import (COMPILER, LEVELS, RUNNER, Result, add_level_option,
                     failure, make_parser, run, run_suite)

CACHE = Path("csmith-cache").absolute()
FLAGS = ["-w", "-I/usr/include/csmith"]
NATIVE_SECONDS = 1
RUN_SECONDS = 30


def native_output(seed: int) -> str:
    """What the seed's program prints; nothing if it does not finish."""
    source, cached = CACHE / f"{seed}.c", CACHE / f"{seed}.out"
    if not cached.exists():
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as name:
            folder = Path(name)
            for command in (["csmith", "--seed", str(seed), "-o", str(source)],
                            ["gcc", "-m32", *FLAGS, str(source)]):
                if not (step := run(command, folder)).succeeded:
                    sys.exit(f"{step.command}: {step.complaint}")
            native = run(["./a.out"], folder, NATIVE_SECONDS)
            if native.status:
                sys.exit(f"{source} fails natively: {native.complaint}")
            cached.write_text(native.output)
    return cached.read_text()


def usable_seeds(first: int, count: int, workers: int) -> list[int]:
    candidates = itertools.count(first)
    seeds: list[int] = []
    with ThreadPoolExecutor(workers) as pool:
        while len(seeds) < count:
            batch = list(itertools.islice(candidates, count - len(seeds)))
            seeds += itertools.compress(batch, pool.map(native_output, batch))
    return seeds


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "all")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--lto", choices=["never", "half", "always"],
                        default="half", help="which seeds get -flto")
    options = parser.parse_args()
    lto: dict[str, list[list[str]]] = {
        "never": [[]], "half": [[], ["-flto"]], "always": [["-flto"]]}
    ways = [[level, *more] for more in lto[options.lto]
            for level in options.levels or LEVELS]

    def test(seed: int, folder: Path) -> list[Result]:
        way = ways[seed % len(ways)]
        name = f"csmith seed {seed} {' '.join(way)}"
        built = run([*COMPILER, *FLAGS, *way, *options.flags,
                     CACHE / f"{seed}.c"], folder)
        if not built.succeeded:
            return [failure(name, "compile", built)]
        ran = run([*RUNNER, "a.out"], folder, RUN_SECONDS)
        if not ran.succeeded:
            return [failure(name, "run", ran)]
        if ran.output != native_output(seed):
            return [Result("FAIL", name, "wrong checksum", built.command)]
        return [Result("PASS", name)]

    CACHE.mkdir(exist_ok=True)
    seeds = usable_seeds(options.seed, options.count, options.jobs)
    return run_suite("csmith", test, seeds, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
