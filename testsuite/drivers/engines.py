"""Run the tests of unwinding and C++ in the standard encoding of exceptions.

Debian's Node.js cannot, so this installs Node.js 26 and wasmer from conda-forge
into engines/, once, with micromamba.  Without that the suite is skipped."""

import os
import sys
from pathlib import Path

from directives import read_directives
from harness import (COMPILER, HOME, LEVELS, TESTSUITE, Command, Result,
                     add_level_option, failure, has_cxx, install_from_conda,
                     make_parser, run, run_suite, skip_suite)

ENGINES = Path(os.environ.get("WASMOPT_ENGINES", "engines")).absolute()
STANDARD = "-mwasm-exceptions=standard"
FOLDERS = ["unwinding", "c++"]


def find_engines() -> dict[str, Command]:
    """The commands that run the standard encoding; none without micromamba."""
    if not ((ENGINES / "bin" / "wasmer").exists()
            or install_from_conda(ENGINES, "nodejs=26", "wasmer")):
        return {}
    return {"node": [ENGINES / "bin" / "node", "--no-warnings", HOME / "run.js"],
            "wasmer": [ENGINES / "bin" / "wasmer", "run", "--quiet",
                       "--cache-dir=."]}


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "all")
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names")
    options = parser.parse_intermixed_args()
    engines = find_engines()
    if not engines:
        return skip_suite("engines", "micromamba is not installed")

    def test(job: tuple[Path, str], folder: Path) -> list[Result]:
        source, level = job
        name = f"{source.parent.name}/{source.name} {level}"
        if source.suffix == ".cc" and not has_cxx():
            return [Result("UNSUPPORTED", name, "C++ was not built")]
        directives = read_directives(source, level)
        built = run([*COMPILER, STANDARD, level, *directives.options,
                     *options.flags, source, *directives.sources,
                     *(["-lstdc++"] if source.suffix == ".cc" else [])], folder)
        if not built.succeeded:
            return [failure(name, "compile", built)]

        expected = source.with_suffix(".out")
        results = []
        for engine, command in engines.items():
            ran = run([*command, "a.out"], folder)
            if not ran.succeeded:
                results.append(failure(f"{name} {engine}", "run", ran))
            elif expected.exists() and ran.output != expected.read_text():
                results.append(Result("FAIL", f"{name} {engine}", "wrong output",
                                      f"{built.command}\n{ran.output}"))
            else:
                results.append(Result("PASS", f"{name} {engine}"))
        return results

    sources = sorted({source for folder in FOLDERS for name in options.names
                      for source in (TESTSUITE / "wasmopt.levels" / folder).glob(name)
                      if source.suffixes in ([".c"], [".cc"])})
    jobs = [(source, level) for source in sources
            for level in options.levels or LEVELS
            if read_directives(source, level).action in ("", "run")]
    return run_suite("engines", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
