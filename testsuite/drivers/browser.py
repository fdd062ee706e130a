"""Build examples/web, serve it on loopback, and use it in headless Chromium.

$CHROMIUM names the browser, if it is not `chromium`."""

import json
import os
import queue
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from harness import (COMPILER, TESTSUITE, TIME_LIMIT, Result, failure,
                     in_background, make_parser, run, run_suite, skip_suite)

BROWSER = os.environ.get("CHROMIUM", "chromium")
BROWSER_FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else [])]

# It holds the example in a frame, types into it, and posts what it then shows.
VISITOR = """<!DOCTYPE html><meta charset="utf-8"><iframe src="index.html"></iframe>
<script type="module">
const find = (id) => frames[0].document.getElementById(id);
while (!find("words")?.value && !/Error/.test(find("log")?.textContent))
  await new Promise((wake) => setTimeout(wake, 50));
const first = find("words").value;
find("text").value = "  \u00e9t\u00e9 \u6f22\u5b57 a ".repeat(100000);
find("text").dispatchEvent(new Event("input"));
const pixel = (x, y) => [...find("picture").getContext("2d").getImageData(x, y, 1, 1).data];
fetch("/", { method: "POST", body: JSON.stringify({
  "an export is called": first,
  "a long text grows the memory": find("words").value,
  "an import is called": find("drawn").value,
  "a constructor prints": find("log").textContent,
  "a point inside the set": pixel(400, 200),
  "a point outside it": pixel(0, 0) }) });
</script>"""

EXPECTED = {"an export is called": "3",
            "a long text grows the memory": "300000",
            "an import is called": 400,
            "a constructor prints": "The library is ready.\n",
            "a point inside the set": [0, 0, 0, 255],
            "a point outside it": [3, 9, 17, 255]}


def visit(folder: Path) -> dict[str, Any]:
    """What VISITOR saw; nothing if it never reported."""
    reports: queue.Queue[bytes] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            reports.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    (folder / "visitor.html").write_text(VISITOR, encoding="utf-8")
    handler = partial(Handler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with in_background([BROWSER, *BROWSER_FLAGS,
                            f"--user-data-dir={folder}/profile",
                            f"http://127.0.0.1:{server.server_port}/visitor.html"]):
            try:
                return dict(json.loads(reports.get(timeout=TIME_LIMIT)))
            except queue.Empty:
                return {}
            finally:
                server.shutdown()


def main() -> int:
    options = make_parser(__doc__).parse_args()
    if not shutil.which(BROWSER):
        return skip_suite("browser", f"{BROWSER} is not installed")

    def test(example: Path, folder: Path) -> list[Result]:
        shutil.copytree(example, folder / "web", copy_function=shutil.copyfile)
        built = run([*COMPILER, "-O2", *options.flags, "-mexec-model=reactor",
                     "-Wl,--export=malloc,--export=free", "library.c",
                     "-o", "library.wasm"], folder / "web")
        if not built.succeeded:
            return [failure("library.c", "compile", built)]
        seen = visit(folder / "web")
        return [Result("PASS", name) if seen.get(name) == value
                else Result("FAIL", name, f"found {seen.get(name)!r}, not {value!r}")
                for name, value in EXPECTED.items()]

    return run_suite("browser", test, [TESTSUITE.parent / "examples/web"], 1)


if __name__ == "__main__":
    sys.exit(main())
