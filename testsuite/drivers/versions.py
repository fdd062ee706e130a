"""Build for another version of GCC, in gcc-MAJOR/, and test that build.

GCC 11 is Debian's.  GCC 16 is installed from conda-forge into gcc-16-conda/
(or $WASMOPT_GCC_16), once, with micromamba."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (GCC_SOURCE, HOME, TESTSUITE, Command, Result, failure,
                     install_from_conda, make_parser, run, run_suite, skip_suite)

CONDA_PREFIX = Path(os.environ.get("WASMOPT_GCC_16", "gcc-16-conda")).absolute()
SECONDS = 3600


def find_gcc(major: str) -> str | None:
    if major == "11":
        return shutil.which("gcc-11", path=os.defpath)
    gcc = CONDA_PREFIX / "bin/x86_64-conda-linux-gnu-gcc"
    if gcc.exists() or install_from_conda(CONDA_PREFIX, "gxx_impl_linux-64=16"):
        return str(gcc)
    return None


def refuses(name: str, gcc: str, plugin: Path) -> Result:
    loaded = run([gcc, f"-fplugin={plugin}", "-fsyntax-only", "-xc", os.devnull])
    if loaded.status == 1 and re.search("built for GCC .* configure PLUGIN_GCC=",
                                        re.sub("[\u2018']", "", loaded.errors)):
        return Result("PASS", name)
    return failure(name, "no advice to rebuild", loaded)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("major", choices=["11", "16"])
    parser.add_argument("names", nargs="*",
                        help="patterns for the names of c-torture's tests")
    options = parser.parse_args()
    suite = f"gcc-{options.major}"
    gcc = find_gcc(options.major)
    if not gcc:
        return skip_suite(suite, f"GCC {options.major} is not installed")
    build = Path(suite).absolute()
    make = ["make", f"-j{options.jobs}"]

    def test(compiler: str, _: Path) -> Iterator[Result]:
        steps: list[Command] = [make]
        if not (build / "Makefile").exists():
            build.mkdir(exist_ok=True)
            (build / "gcc-source").unlink(missing_ok=True)
            (build / "gcc-source").symlink_to(GCC_SOURCE)
            steps.insert(0, [TESTSUITE.parent / "configure", "--disable-cxx",
                             "--disable-fortran",
                             f"PLUGIN_GCC={compiler}",
                             "CFLAGS=-O1", "CXXFLAGS=-O0 -Werror"])
        for step in steps:
            if not (done := run(step, build, SECONDS)).succeeded:
                yield failure(suite, "build", done)
                return
        yield refuses(f"{suite} refuses our usual plugin", compiler,
                      HOME / "wasmopt.so")
        yield refuses(f"gcc refuses the plugin for {suite}", "gcc",
                      build / "wasmopt.so")

        for target, arguments, summary in [
                ("torture", " ".join([f"-j{options.jobs}", *options.names]),
                 "torture-execute.sum"),
                ("dejagnu", "levels.exp='*/gcc-versions/*'", "wasmopt.sum")]:
            done = run([*make, f"check-{target}", f"ARGS={arguments}"], build, SECONDS)
            if not done.succeeded:
                yield failure(f"{suite} {target}", "check", done)
            text = (build / "test-results" / summary).read_text()
            for verdict, name in re.findall(r"^([A-Z]+): (.*)", text, re.MULTILINE):
                yield Result(verdict, f"{suite} {name}")

    return run_suite(suite, test, [gcc], 1)


if __name__ == "__main__":
    sys.exit(main())
