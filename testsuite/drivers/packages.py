"""Install from the tarball, a clone and the Debian package; use each result.

The builds share a cache, and leave out optimisation.
The package is installed over a private view of the system, which needs root."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (TESTSUITE, Command, Result, failure, make_parser, run,
                     run_suite)

TOP = TESTSUITE.parent
SECONDS = 3600
FLAGS = {"CC": "ccache gcc", "CXX": "ccache g++", "CFLAGS": "-O0",
         "CXXFLAGS": "-O0"}
# As the package is configured, or the cache would miss.
OPTIONS = ["--enable-cxx", "--disable-fortran", "--disable-dependency-tracking"]

# Run in a mount namespace, in which changes to the system go to memory.
USE_PACKAGE = """
mount -t tmpfs tmpfs changes
for folder in usr etc var; do
  mkdir changes/$folder changes/$folder.work
  mount -t overlay overlay /$folder \\
    -o lowerdir=/$folder,upperdir=changes/$folder,workdir=changes/$folder.work
done
PATH=/usr/sbin:/usr/bin:/sbin:/bin
dpkg --install --no-triggers wasmopt_*.deb
example=/usr/share/doc/wasmopt/examples/hello.c
wasm32-wasi-gcc -O2 $example -o hello.wasm
wasmopt run hello.wasm package | grep 'Hello, package, from 32-bit'
wasm32-wasi-g++ -O2 ${example}c -o hello.wasm
wasmopt run hello.wasm | grep 'Hello, whoever you are'
fortran=/usr/share/doc/wasmopt/examples/fortran
wasm32-wasi-gfortran -O2 $fortran/solve.f90 $fortran/main.c -o solve.wasm
wasmopt run solve.wasm
for plugin in wasmopt wasmopt.so; do
  gcc -fplugin=$plugin $example -o hello
  ./hello | grep 'from 64-bit'
  wasmopt extract hello -o extracted.wasm
  wasmopt run extracted.wasm | grep 'from 32-bit'
done
dpkg --purge --no-triggers wasmopt
test -z "$(find changes/usr -name '*wasmopt*' -o -name 'wasm32-wasi-*')"
"""


def attempt(name: str, folder: Path, *steps: Command) -> Result:
    for step in steps:
        if not (done := run(step, folder, SECONDS)).succeeded:
            return failure(name, str(step[0]), done)
    return Result("PASS", name)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("routes", nargs="*", default=["tarball", "clone", "debian"],
                        help="tarball (by make distcheck), clone or debian")
    options = parser.parse_args()
    make = ["make", f"-j{options.jobs}"]
    os.environ.pop("MAKEFLAGS", None)
    # No step may reach the tools of this build.
    os.environ["PATH"] = os.pathsep.join(
        folder for folder in os.get_exec_path() if folder != str(Path("bin").absolute()))
    os.environ |= FLAGS | {"CCACHE_DIR": str(Path("packages-cache").absolute())}

    def from_clone(folder: Path) -> Result:
        if not (TOP / ".git").exists():
            return Result("UNSUPPORTED", "clone", "this is no git checkout")
        prefix = folder / "pr\u00e9 fix"
        build = folder / "the clone/_build/sub"
        return attempt(
            "clone", folder, ["git", "clone", TOP.as_uri(), "the clone"],
            ["autoreconf", "-i", "the clone"], ["mkdir", "-p", build],
            ["env", "-C", build, "../../configure", *OPTIONS,
             f"--prefix={prefix}"],
            [*make, "-C", build, "install"], [*make, "-C", build, "clean"],
            ["rm", "-r", "the clone"],
            [prefix / "bin/wasm32-wasi-gcc", "-O2",
             prefix / "share/doc/wasmopt/examples/hello.c"],
            [prefix / "bin/wasmopt", "run", "a.out"],
            [prefix / "bin/wasm32-wasi-g++", "-O2",
             prefix / "share/doc/wasmopt/examples/hello.cc"],
            [prefix / "bin/wasmopt", "run", "a.out"])

    def from_package(folder: Path) -> Iterator[Result]:
        if not shutil.which("dh") or not shutil.which("lintian"):
            yield Result("UNSUPPORTED", "debian", "it needs debhelper and lintian")
            return
        built = attempt(
            "debian: build", folder,
            ["make", "-C", Path.cwd(), "distdir", f"distdir={folder}/source"],
            ["env", "-C", "source", "DEB_CPPFLAGS_SET=",
             *(f"DEB_{name}_SET={FLAGS[name]}" for name in ("CFLAGS", "CXXFLAGS")),
             "dpkg-buildpackage", "--build=binary", "--no-sign"])
        yield built
        if built.verdict == "PASS":
            yield attempt("debian: lintian", folder,
                          ["lintian", "--allow-root", "--fail-on=error",
                           *folder.glob("*.changes")])
        if os.geteuid() != 0 or not run(["unshare", "--mount", "true"]).succeeded:
            yield Result("UNSUPPORTED", "debian: install",
                         "a private mount namespace needs root")
        elif built.verdict == "PASS":
            yield attempt("debian: install", folder, ["mkdir", "changes"],
                          ["unshare", "--mount", "sh", "-exc", USE_PACKAGE])

    def test(route: str, folder: Path) -> Iterator[Result]:
        if route == "clone":
            yield from_clone(folder)
        elif route == "debian":
            yield from from_package(folder)
        else:
            settings = " ".join(OPTIONS + [f"{name}='{value}'"
                                           for name, value in FLAGS.items()])
            yield attempt("tarball", Path.cwd(),
                          [*make, "distcheck", "SUITES=example",
                           f"DISTCHECK_CONFIGURE_FLAGS={settings}"])

    return run_suite("packages", test, options.routes, 1)


if __name__ == "__main__":
    sys.exit(main())
