"""Pack loaders as an npm package, install it elsewhere, and use it there from
Node.js, from TypeScript, and from a page that Vite builds."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from browser import BROWSER, verdicts, visit
from harness import (COMPILER, TESTSUITE, Command, Result, failure, make_parser,
                     run, run_suite)

TOOLS = Path("bundler/node_modules/.bin").absolute()
NPM = ["npm", "--offline", "--no-audit", "--no-fund", "--no-update-notifier"]

PACKAGE = {"name": "demo", "version": "1.0.0", "files": ["*.mjs", "*.wasm", "*.d.mts"],
           "exports": {"./*": "./*.mjs"}}

# It is both JavaScript and TypeScript.
USE = """import loadSystem from "demo/system";
import loadThreads from "demo/threads";
import loadValues from "demo/values";

export async function use() {
  const program = await loadSystem({ files: { a: "b" } });
  program.shout("a", "c");
  const found = [(await loadValues()).greet("é"), program.$files.readText("c"),
                 (await loadThreads({ threads: 2 })).crowd(3)].join();
  return found === "¡Hola, é!,B,3" ? "" : found;
}
"""

PAGE = """<!DOCTYPE html><script type="module">
import { use } from "./use.mjs";
use().then(parent.finish, (error) => parent.finish(String(error)));
</script>"""

VISITOR = """globalThis.finish = (why) => report({ "runs what Vite built": why });
document.documentElement.append(Object.assign(document.createElement("iframe"), { src: "index.html" }));"""


def test(sources: Path, folder: Path) -> Iterator[Result]:
    package, user = folder / "package", folder / "user"
    package.mkdir()
    user.mkdir()
    (package / "package.json").write_text(json.dumps(PACKAGE))
    for name, text in {"package.json": "{}", "use.mjs": USE, "typed.mts": USE, "index.html": PAGE,
                       "main.mjs": "import { use } from './use.mjs';"
                                   "const why = await use(); if (why) throw Error(why);"}.items():
        (user / name).write_text(text, encoding="utf-8")
    steps: list[tuple[str, Path, Command]] = [
        (f"builds {name}", package,
         [*COMPILER, "-O2", "-fopenmp", f"{sources}/{name}.c", "-o", f"{name}.mjs"])
        for name in ("values", "system", "threads")]
    steps += [
        ("npm pack", package, [*NPM, "pack", f"--pack-destination={folder}"]),
        ("npm install", user, [*NPM, "install", folder / "demo-1.0.0.tgz"]),
        ("runs in Node.js", user, ["node", "main.mjs"]),
        ("has types", user, [TOOLS / "tsc", "--strict", "--noEmit", "--module", "node16", "typed.mts"]),
        ("builds with Vite", user, [TOOLS / "vite", "build"])]
    for name, place, command in steps:
        finished = run(command, place)
        if not finished.succeeded:
            yield failure(name, finished.output[-200:], finished)
            return
        yield Result("PASS", name)
    if shutil.which(BROWSER):
        yield from verdicts("chromium", visit(user / "dist", VISITOR))
    else:
        yield Result("UNSUPPORTED", "chromium", f"{BROWSER} is not installed")


if __name__ == "__main__":
    make_parser(__doc__).parse_args()
    sys.exit(run_suite("npm", test, [TESTSUITE / "web"], 1))
