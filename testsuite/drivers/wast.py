"""Run .wast scripts on the native path, with a verdict for each command.

wast2json splits a script into modules and commands.  All the modules are compiled
into one shared library, with the runtime, which a new process loads and calls."""

import ctypes
import json
import multiprocessing
import os
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from harness import (TESTSUITE, TIME_LIMIT, Result, failure, make_parser, run,
                     run_suite)
from wabt import FEATURES, assemble, find_wabt

BUILDER = Path("libexec/build-modules").absolute()
NEEDS_NEW_WABT = ";; needs: wabt 1.0.39"
BOUNDS = ["guard", "check"]
# A script may grow a memory to its full 4 GiB, and have others too.
MEMORY_LIMIT = 16 << 30
VALUE_BYTES = 16
MOST_VALUES = 1000

# How a script's message for each status starts.
MESSAGES = {
    "TRAP_UNREACHABLE": "unreachable",
    "TRAP_MEMORY_BOUNDS": "out of bounds memory access",
    "TRAP_DIVIDE_BY_ZERO": "integer divide by zero",
    "TRAP_INTEGER_OVERFLOW": "integer overflow",
    "TRAP_INVALID_CONVERSION": "invalid conversion to integer",
    "TRAP_TABLE_BOUNDS": "out of bounds table access",
    "TRAP_UNDEFINED_ELEMENT": "undefined element",
    "TRAP_NULL_ELEMENT": "uninitialized element",
    "TRAP_SIGNATURE": "indirect call type mismatch",
    "TRAP_STACK_EXHAUSTED": "call stack exhausted",
    "TRAP_UNALIGNED_ATOMIC": "unaligned atomic",
    "TRAP_UNSHARED_WAIT": "expected shared memory",
    "TRAP_NULL_EXCEPTION": "null exception reference",
    "UNCAUGHT_EXCEPTION": "uncaught exception",
    "UNLINKABLE": "incompatible import type",
}

# For a float of each width, the bits of a positive canonical NaN.
QUIET_NAN = {32: 0x7fc00000, 64: 0x7ff8000000000000}

Json = dict[str, Any]


class Stopped(Exception):
    """A trap or the like, with the message that a script would give it."""


class External(ctypes.Structure):
    _fields_ = [("pointer", ctypes.c_void_p), ("kind", ctypes.c_int),
                ("global_type", ctypes.c_char), ("is_mutable", ctypes.c_bool)]


@dataclass(frozen=True)
class Instance:
    address: int
    exports: dict[str, list[int]]  # By its name in hexadecimal: kind and index.


def read_statuses() -> dict[int, str]:
    """The names of wasmopt_status, from its header."""
    header = (TESTSUITE.parent / "host/native/wasmopt.h").read_text()
    names: dict[int, str] = {}
    for name, number in re.findall(r"^ +WASMOPT_(\w+)(?: = (\d+))?", header, re.M):
        names[int(number) if number else max(names, default=-1) + 1] = name
    return names


def lanes_of(value: Json) -> tuple[int, list[str]]:
    """The width and the text of each lane.  A scalar has one."""
    if value["type"] == "v128":
        return int(value["lane_type"][1:]), value["value"]
    if not value["type"].endswith("ref"):
        return int(value["type"][1:]), [value["value"]]
    # A host's reference N is the pointer N + 1, which nothing follows.
    text = value.get("value", "any")
    if text != "null" and value["type"] != "externref":
        text = "any"
    return 64, ["0" if text == "null" else text if text == "any"
                else str(int(text) + 1)]


def encode(value: Json) -> bytes:
    width, lanes = lanes_of(value)
    bits = sum(int(lane) % (1 << width) << width * i
               for i, lane in enumerate(lanes))
    return bits.to_bytes(VALUE_BYTES, "little")


def lane_matches(pattern: str, width: int, bits: int) -> bool:
    if pattern == "nan:canonical":
        return bits & (1 << width - 1) - 1 == QUIET_NAN[width]
    if pattern == "nan:arithmetic":
        return bits & QUIET_NAN[width] == QUIET_NAN[width]
    return bits != 0 if pattern == "any" else bits == int(pattern) % (1 << width)


def compare(expected: list[Json], found: bytes) -> str:
    """What is wrong with the values FOUND, or nothing."""
    for number, value in enumerate(expected):
        width, patterns = lanes_of(value)
        bits = int.from_bytes(found[VALUE_BYTES * number:][:VALUE_BYTES], "little")
        lanes = [(bits >> width * i) % (1 << width) for i in range(len(patterns))]
        if not all(lane_matches(pattern, width, lane)
                   for pattern, lane in zip(patterns, lanes)):
            return f"result {number} is {lanes}, not {patterns}"
    return ""


class Script:
    def __init__(self, library: Path, modules: dict[str, Json]) -> None:
        self.modules = modules
        self.statuses = read_statuses()
        self.library = ctypes.CDLL(str(library))
        pointer, integer = ctypes.c_void_p, ctypes.c_int
        entries = (ctypes.c_size_t * 3).in_dll(self.library, "runtime")
        self.start = ctypes.CFUNCTYPE(integer, pointer, pointer)(entries[0])
        self.export = ctypes.CFUNCTYPE(External, pointer, integer, integer)(entries[1])
        self.call = ctypes.CFUNCTYPE(integer, pointer, integer, pointer)(entries[2])
        self.values = (ctypes.c_longdouble * MOST_VALUES)()  # For its alignment.
        self.named: dict[str | None, Instance] = {}  # None is the latest.
        self.registered: dict[str, Instance] = {}
        self.registered[b"spectest".hex()] = self.instantiate("spectest.wasm")

    def check(self, status: int) -> None:
        name = self.statuses[status]
        if name != "OK":
            raise Stopped(MESSAGES.get(name, name))

    def instantiate(self, filename: str) -> Instance:
        module = self.modules[filename]
        if "fault" in module:
            raise Stopped(f"refused: {bytes.fromhex(module['fault']).decode()}")
        externals = (External * len(module["imports"]))()
        for number, (source, name) in enumerate(module["imports"]):
            exporter = self.registered.get(source)
            if not exporter or name not in exporter.exports:
                raise Stopped("unknown import")
            externals[number] = self.export(exporter.address, *exporter.exports[name])
        place = module["place"]
        addresses = (ctypes.c_void_p * (place + 1)).in_dll(self.library, "instances")
        self.check(self.start(addresses[place], externals))
        return Instance(addresses[place], module["exports"])

    def find(self, name: str | None) -> Instance:
        if name not in self.named:
            raise Stopped("its module did not start")
        return self.named[name]

    def act(self, action: Json, result_count: int) -> bytes:
        instance = self.find(action.get("module"))
        kind, index = instance.exports[action["field"].encode().hex()]
        if action["type"] == "get":
            found = self.export(instance.address, kind, index)
            return ctypes.string_at(found.pointer, VALUE_BYTES)
        arguments = b"".join(map(encode, action["args"]))
        ctypes.memmove(self.values, arguments, len(arguments))
        self.check(self.call(instance.address, index, self.values))
        return ctypes.string_at(self.values, VALUE_BYTES * result_count)

    def obey(self, command: Json) -> str:
        """Do a command that should not stop.  Return what is wrong, or nothing."""
        if command["type"] == "module":
            self.named.pop(None, None)
            self.named[None] = self.instantiate(command["filename"])
            self.named[command.get("name")] = self.named[None]
        elif command["type"] == "register":
            self.registered[command["as"].encode().hex()] = self.find(command.get("name"))
        elif command["type"] == "action":
            self.act(command["action"], 0)
        elif command["type"] == "assert_return" and "either" in command:
            found = self.act(command["action"], 1)
            return min(compare([value], found) for value in command["either"])
        elif command["type"] == "assert_return":
            expected = command["expected"]
            return compare(expected, self.act(command["action"], len(expected)))
        else:
            return "this kind of command is not known"
        return ""

    def expect_stop(self, command: Json) -> str:
        wanted = command.get("text", MESSAGES["UNCAUGHT_EXCEPTION"])
        try:
            if "action" in command:
                self.act(command["action"], 0)
            else:
                self.instantiate(command["filename"])
        except Stopped as stopped:
            if wanted.startswith(str(stopped)) or str(stopped).startswith(wanted):
                return ""
            return f"{stopped}, not {wanted}"
        return f"no {wanted}"

    def judge(self, command: Json) -> Result:
        kind = command["type"]
        name = f"line {command['line']} {kind}"
        if command.get("module_type") == "text":
            return Result("UNSUPPORTED", name, "we read no text format")
        if kind in ("assert_invalid", "assert_malformed"):
            wrong = "" if "fault" in self.modules[command["filename"]] else "accepted"
        elif kind in ("assert_trap", "assert_exhaustion", "assert_exception",
                      "assert_unlinkable", "assert_uninstantiable"):
            wrong = self.expect_stop(command)
        else:
            try:
                wrong = self.obey(command)
            except Stopped as stopped:
                wrong = str(stopped)
        return Result("FAIL" if wrong else "PASS", name, wrong)


def judge_all(library: Path, modules: dict[str, Json], commands: list[Json],
              verdicts: Connection) -> None:
    script = Script(library, modules)
    for command in commands:
        verdicts.send(script.judge(command))


def judge_apart(library: Path, modules: dict[str, Json],
                commands: list[Json]) -> Iterator[Result]:
    """Judge in another process, which may crash or hang."""
    context = multiprocessing.get_context("spawn")
    verdicts, sender = context.Pipe(duplex=False)
    process = context.Process(target=judge_all,
                              args=(library, modules, commands, sender))
    process.start()
    sender.close()
    deadline = time.monotonic() + TIME_LIMIT
    try:
        for command in commands:
            if not verdicts.poll(deadline - time.monotonic()):
                raise TimeoutError
            yield verdicts.recv()
    except (EOFError, TimeoutError) as error:
        yield Result("FAIL", f"line {command['line']} {command['type']}",
                     "it crashed" if isinstance(error, EOFError) else "ran out of time")
    finally:
        process.kill()
        process.join()


def run_script(script: Path, bounds: str, wabt: Path | None,
               folder: Path) -> list[Result]:
    """Its verdicts, with the wast2json in `wabt` or on PATH."""
    split = run([wabt / "wast2json" if wabt else "wast2json", *FEATURES, script,
                 "-o", "a.json"], folder)
    if not split.succeeded:
        return [failure("script", "split", split)]
    assemble(TESTSUITE / "wast/spectest.wat", folder / "spectest.wasm", wabt)
    # wast2json leaves out the commas in a list of bare types.
    text = (folder / "a.json").read_text().replace('"}{"type"', '"}, {"type"')
    files = sorted(path.name for path in folder.glob("*.wasm"))
    built = run([BUILDER, "modules.so", f"--bounds={bounds}", *files], folder)
    if not built.succeeded:
        return [failure("script", "build", built)]
    modules = dict(zip(files, map(json.loads, built.output.splitlines())))
    return list(judge_apart(folder / "modules.so", modules,
                            json.loads(text)["commands"]))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the scripts' names, such as 'trap*'")
    options = parser.parse_intermixed_args()
    other_root = os.environ.get("WAST_DIR")
    root = Path(other_root or TESTSUITE / "wasmopt.wast").resolve()
    scripts = [script for script in sorted(root.rglob("*.wast"))
               if any(fnmatchcase(script.name, name) for name in options.names)]
    marked = {script for script in scripts
              if NEEDS_NEW_WABT in script.read_text(errors="replace")}
    # Debian's wabt cannot read all of the specification's scripts.
    new_wabt = find_wabt() if marked or other_root else None

    def test(job: tuple[Path, str], folder: Path) -> list[Result]:
        script, bounds = job
        name = f"{script.relative_to(root)} {bounds}"
        if script in marked and not new_wabt:
            return [Result("UNSUPPORTED", name, "wabt 1.0.39 needs micromamba")]
        wabt = new_wabt if script in marked or other_root else None
        return [replace(result, name=f"{name} {result.name}")
                for result in run_script(script, bounds, wabt, folder)]

    ways = os.environ.get("WAST_BOUNDS", "").split() or BOUNDS
    return run_suite("wast", test, [(script, bounds) for script in scripts
                                    for bounds in ways], options.jobs,
                     memory=MEMORY_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
