"""Build the libraries of testsuite/web for JavaScript, and run their tests in
Node.js and in headless Chromium, which also tries the example and a generated
page.  tsc checks their types.

Chromium is found on PATH, or in $CHROMIUM."""

import json
import os
import queue
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from harness import (COMPILER, CXX_COMPILER, GCC_SOURCE, HOME, TESTSUITE,
                     TIME_LIMIT, Command, Result, failure, has_cxx, has_fortran,
                     in_background, make_parser, run, run_suite)

BROWSER = os.environ.get("CHROMIUM", "chromium")
BROWSER_FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else [])]

ZLIB = [GCC_SOURCE / f"zlib/{name}.c" for name in
        "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil".split()]

# How to make the loader that each NAME.test.mjs imports.
BUILDS: dict[str, Command] = {
    "values": [*COMPILER, "-O2", "values.c", "-o", "values.mjs"],
    "callbacks": [*COMPILER, "-Os", "callbacks.c", "-o", "callbacks.mjs"],
    "system": [*COMPILER, "-O2", "system.c", "-o", "system.html"],
    "throwing": [*CXX_COMPILER, "-O2", "throwing.cc", "-o", "throwing.mjs"],
    # Each instance would otherwise reserve half of what a test may have.
    "threads": [*COMPILER, "-O2", "-fopenmp", "-Wl,--max-memory=134217728", "threads.c",
                "-o", "threads.mjs"],
    "solver": ["wasm32-wasi-gfortran", "-O2", "solver.f90", "-o", "solver.mjs"],
    "zlib": [*COMPILER, "-O0", *ZLIB, "-o", "zlib.mjs"],
    "pages": [*COMPILER, "-O3", "example/ripples.c", "-o", "example/ripples.mjs"],
}
ONLY_IN_BROWSER = ["pages"]

# Shared memory needs these.
ISOLATION = {"Cross-Origin-Opener-Policy": "same-origin",
             "Cross-Origin-Embedder-Policy": "require-corp"}


def visit(folder: Path, script: str) -> dict[str, str]:
    """The object that the page's script gives to `report`."""
    reports: queue.Queue[bytes] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self) -> None:
            for name, value in ISOLATION.items():
                self.send_header(name, value)
            super().end_headers()

        def do_POST(self) -> None:
            reports.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    (folder / "visitor.html").write_text(f"""<!DOCTYPE html><script type="module">
        const report = (body) => fetch("/", {{ method: "POST", body: JSON.stringify(body) }});
        {script}</script>""")
    handler = partial(Handler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with in_background([BROWSER, *BROWSER_FLAGS,
                            f"--user-data-dir={folder}/profile",
                            f"http://127.0.0.1:{server.server_port}/visitor.html"]):
            try:
                return dict(json.loads(reports.get(timeout=TIME_LIMIT)))
            except queue.Empty:
                return {"reports": "the page ran out of time"}
            finally:
                server.shutdown()


def verdicts(engine: str, failures: dict[str, str]) -> Iterator[Result]:
    for name, why in failures.items():
        yield Result("FAIL" if why else "PASS", f"{engine} {name}",
                     why.partition("\n")[0], why)


def script_for(names: list[str]) -> str:
    return f"""const {{ runAll }} = await import("./check.mjs");
               report(await runAll({json.dumps(names)}));"""


def run_in_node(folder: Path, names: list[str]) -> Iterator[Result]:
    (folder / "all.mjs").write_text(
        "const report = (body) => console.log(JSON.stringify(body));" + script_for(names))
    ran = run(["node", "all.mjs"], folder)
    if ran.succeeded:
        yield from verdicts("node", json.loads(ran.output))
    else:
        yield failure("node", "run", ran)


def check_types(folder: Path) -> Result:
    if not shutil.which("tsc"):
        return Result("UNSUPPORTED", "types", "tsc is not installed")
    checked = run(["tsc", "--strict", "--noEmit", "--target", "es2022", "--module", "node16",
                   "uses.mts", *sorted(folder.glob("*.d.mts"))], folder)
    return Result("PASS" if checked.succeeded else "FAIL", "types",
                  checked.output.partition("\n")[0], checked.output)


def reason_to_skip(name: str) -> str:
    if name == "throwing" and not has_cxx():
        return "C++ was not built"
    if name == "threads" and not (HOME / "openmp").exists():
        return "OpenMP was not built"
    return "Fortran was not built" if name == "solver" and not has_fortran() else ""


def main() -> int:
    options = make_parser(__doc__).parse_args()

    def test(sources: Path, scratch: Path) -> Iterator[Result]:
        folder = scratch / "web"
        shutil.copytree(sources, folder, copy_function=shutil.copyfile)
        folder.chmod(0o700)
        (folder / "example").mkdir()
        for file in (TESTSUITE.parent / "examples/web").iterdir():
            shutil.copyfile(file, folder / "example" / file.name)
        names = []
        for name, command in BUILDS.items():
            if reason := reason_to_skip(name):
                yield Result("UNSUPPORTED", name, reason)
            elif (built := run([*command, *options.flags], folder)).succeeded:
                names.append(name)
            else:
                yield failure(name, "compile", built)
        yield check_types(folder)
        yield from run_in_node(folder, [name for name in names if name not in ONLY_IN_BROWSER])
        if shutil.which(BROWSER):
            yield from verdicts("chromium", visit(folder, script_for(names)))
        else:
            yield Result("UNSUPPORTED", "chromium", f"{BROWSER} is not installed")

    return run_suite("browser", test, [TESTSUITE / "web"], 1)


if __name__ == "__main__":
    sys.exit(main())
