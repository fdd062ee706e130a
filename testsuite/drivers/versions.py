"""Build for another version of GCC, in gcc-MAJOR/, and test that build.

It is the system's gcc-MAJOR, if that has its plugin headers.  GCC 15 and 16 are
otherwise installed from conda-forge into gcc-MAJOR-conda/ (or $WASMOPT_GCC_MAJOR),
once, with micromamba.  A GCC whose source is installed gets its own libraries and
tests; any other borrows the tests of this build."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (GCC_SOURCE, HOME, TESTSUITE, Command, Result, failure,
                     install_from_conda, make_parser, run, run_suite, skip_suite)
from torture import gcc_major

FROM_CONDA = ["15", "16"]
SECONDS = 3600


def find_gcc(major: str) -> str | None:
    if gcc := shutil.which(f"gcc-{major}", path=os.defpath):
        plugins = Path(run([gcc, "-print-file-name=plugin"]).output.strip())
        if (plugins / "include/gcc-plugin.h").exists():
            return gcc
    prefix = Path(os.environ.get(f"WASMOPT_GCC_{major}", f"gcc-{major}-conda")).absolute()
    driver = prefix / "bin/x86_64-conda-linux-gnu-gcc"
    if driver.exists() or (major in FROM_CONDA and install_from_conda(
            prefix, f"gxx_impl_linux-64={major}")):
        return str(driver)
    return None


def refuses(name: str, gcc: str, plugin: Path) -> Result:
    loaded = run([gcc, f"-fplugin={plugin}", "-fsyntax-only", "-xc", os.devnull])
    if loaded.status == 1 and re.search("built for GCC .* configure PLUGIN_GCC=",
                                        re.sub("[\u2018']", "", loaded.errors)):
        return Result("PASS", name)
    return failure(name, "no advice to rebuild", loaded)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("major")
    parser.add_argument("names", nargs="*",
                        help="patterns for the names of GCC's tests")
    options = parser.parse_args()
    suite = f"gcc-{options.major}"
    if options.major == str(gcc_major()):
        return skip_suite(suite, "the other suites test this version")
    gcc = find_gcc(options.major)
    if not gcc:
        return skip_suite(suite, f"{suite}-plugin-dev is not installed")
    build = Path(suite).absolute()
    jobs = f"-j{options.jobs}"
    make = ["make", jobs]
    chosen = " ".join([jobs, *options.names])
    checks = [("torture", f"-O2 -O3 {chosen}", "torture-execute"),
              ("vectoriser", chosen, "vectoriser"),
              ("dejagnu", "levels.exp", "wasmopt"),
              *((f"{name}-sample", jobs, name)
                for name in ("vectors", "restrict", "literals"))]

    def test(compiler: str, _: Path) -> Iterator[Result]:
        steps: list[Command] = [make]
        if not (build / "Makefile").exists():
            build.mkdir(exist_ok=True)
            if not Path("/usr/src", suite).exists():
                (build / "gcc-source").unlink(missing_ok=True)
                (build / "gcc-source").symlink_to(GCC_SOURCE)
            steps.insert(0, [TESTSUITE.parent / "configure", f"PLUGIN_GCC={compiler}",
                             "CFLAGS=-O1", "CXXFLAGS=-O0 -Werror"])
        for step in steps:
            if not (done := run(step, build, SECONDS)).succeeded:
                yield failure(suite, "build", done)
                return
        yield refuses(f"{suite} refuses our usual plugin", compiler,
                      HOME / "wasmopt.so")
        yield refuses(f"gcc refuses the plugin for {suite}", f"gcc-{gcc_major()}",
                      build / "wasmopt.so")

        for target, arguments, summary in checks:
            done = run([*make, f"check-{target}", f"ARGS={arguments}"], build, SECONDS)
            if not done.succeeded:
                yield failure(f"{suite} {target}", "check", done)
            text = (build / f"test-results/{summary}.sum").read_text()
            for verdict, name in re.findall(r"^([A-Z]+): (.*)", text, re.MULTILINE):
                yield Result(verdict, f"{suite} {name}")

    return run_suite(suite, test, [gcc], 1)


if __name__ == "__main__":
    sys.exit(main())
