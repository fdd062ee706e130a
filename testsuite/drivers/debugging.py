"""Check -g on the benchmarks and on random programs.

For each benchmark, llvm-dwarfdump must accept the objects and the module, and
the objects' code and data must be as they are without -g.  For each random
program, every value that DWARF finds in optimised code must be the one that
the variable has at -O0."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from builder import program_sources, read_program
from harness import (COMPILER, CXX_COMPILER, TESTSUITE, Command, Result,
                     add_level_option, has_cxx, make_parser, run, run_suite)

OBSERVER = ["node", "--no-warnings", str(TESTSUITE / "debug/observe.js")]
PROBE = '__attribute__ ((import_name ("probe"))) void probe (void);\n'
PROBES_OBSERVED = 150
SECONDS = 900
# Whole complaints that are due to GCC's own bindings: gdb shows the same value in
# its native build.
STALE_IN_GCC = {"2 func_36:319:l_198 is 126, not 125":
                "GCC drops the last store to l_198, and leaves the old binding"}


class Failure(Exception):
    pass


def output_of(command: Command, folder: Path, seconds: float = SECONDS) -> str:
    finished = run(command, folder, seconds)
    if not finished.succeeded:
        raise Failure(f"{finished.command}: {finished.complaint}\n"
                      f"{finished.output[-2000:]}{finished.errors[-2000:]}")
    return finished.output


def code_and_data(path: Path) -> list[bytes]:
    sections = output_of(["wasm-objdump", "-h", path], path.parent)
    return [path.read_bytes()[int(start, 16):int(end, 16)] for start, end in
            re.findall(r"(?:Code|Data) start=(\w+) end=(\w+)", sections)]


def check_benchmark(source: Path, level: str, folder: Path) -> str:
    program = read_program(source)
    compiler = (CXX_COMPILER if program.is_cxx else COMPILER)[:1]
    for flag in ("-g", "-g0"):
        (folder / flag).mkdir()
        output_of([*compiler, level, flag, "-w", *program.flags, "-c",
                   *program.sources], folder / flag)
    objects = sorted((folder / "-g").iterdir())
    for path in objects:
        if code_and_data(path) != code_and_data(folder / "-g0" / path.name):
            raise Failure(f"-g changes {path.name}")
    output_of([*compiler, "-g", *objects, *program.libraries], folder)
    output_of(["llvm-dwarfdump", "--verify", *objects, "a.out"], folder)
    return ""


def observe(level: str, folder: Path) -> dict[str, tuple[str, str]]:
    output_of([*COMPILER, level, "-g", "-w", "-I/usr/include/csmith", "a.c"], folder)
    text = output_of([*OBSERVER, "a.out", str(PROBES_OBSERVED)], folder)
    # The loops that fill arrays leave their counters unset before them.
    return {key: (kind, value) for key, kind, value in
            re.findall(r"^(\d+ \S+:[lp]_\d+) (\w+) (\S+)$", text, re.MULTILINE)}


def check_values(seed: int, level: str, folder: Path) -> str:
    text = output_of(["csmith", "--seed", str(seed), "--no-argc", "--no-arrays",
                      "--no-checksum", "--max-funcs", "4"], folder)
    (folder / "a.c").write_text(PROBE + re.sub(
        r"^( +)(?=if \(|return )", r"\1probe (); ", text, flags=re.MULTILINE))
    (folder / "nothing.c").write_text("void do_nothing (void) {}")
    output_of(["gcc", "-w", "-I/usr/include/csmith", "-Dprobe=do_nothing",
               "nothing.c", "a.c", "-o", "native"], folder)
    if not run([folder / "native"], folder, 2).succeeded:
        return "it runs too long"
    expected = observe("-O0", folder)
    # GCC drops stores that nothing reads, as it does natively.
    found = {key: value for key, (kind, value) in observe(level, folder).items()
             if kind == "value" and key in expected}
    wrong = [f"{key} is {value}, not {expected[key][1]}"
             for key, value in found.items() if value != expected[key][1]]
    if wrong:
        raise Failure("\n".join(wrong[:20]))
    return f"{len(found)} of {len(expected)} values"


def test(job: tuple[Path | int, str], folder: Path) -> Iterator[Result]:
    subject, level = job
    name = f"{subject.stem if isinstance(subject, Path) else subject} {level}"
    try:
        if isinstance(subject, int):
            note = check_values(subject, level, folder)
            yield Result("PASS" if note.endswith("values") else "UNSUPPORTED", name, note)
        elif subject.suffix == ".cc" and not has_cxx():
            yield Result("UNSUPPORTED", name, "C++ was not built")
        else:
            yield Result("PASS", name, check_benchmark(subject, level, folder))
    except Failure as failure:
        if reason := STALE_IN_GCC.get(str(failure)):
            yield Result("XFAIL", name, reason)
        else:
            yield Result("FAIL", name, str(failure).splitlines()[0], str(failure))


def main() -> int:
    sources = program_sources()
    parser = make_parser(__doc__)
    add_level_option(parser, "-O2")
    parser.add_argument("-p", "--programs", nargs="*", choices=list(sources),
                        default=list(sources))
    parser.add_argument("--seed", type=int, default=1, help="the first random program")
    parser.add_argument("--count", type=int, default=40, help="how many of them")
    options = parser.parse_args()
    subjects: list[Path | int] = [sources[name] for name in options.programs]
    subjects += range(options.seed, options.seed + options.count)
    return run_suite("debugging", test, [(subject, level) for subject in subjects
                                         for level in options.levels or ["-O2"]],
                     options.jobs)


if __name__ == "__main__":
    sys.exit(main())
