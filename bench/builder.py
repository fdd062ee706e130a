"""The benchmark programs, and building them with each compiler."""

import argparse
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness import GCC_SOURCE, PEER, PEER_VERSION, Command
from tables import Table
from timing import Method, must_run, race, sample, settle, take_turns

PROGRAMS = Path(__file__).resolve().parent / "programs"
RUNTIME = PROGRAMS.parent.parent / "runtime"


@dataclass(frozen=True)
class Program:
    name: str
    sources: list[str]
    flags: list[str]
    libraries: list[str]
    held_out: bool = False

    @property
    def is_cxx(self) -> bool:
        return self.sources[0].endswith(".cc")


def program_sources() -> dict[str, Path]:
    return {source.stem: source for source in sorted(PROGRAMS.glob("*.c*"))}


def lend_headers(name: str) -> str:
    """The flag that finds /usr/include/NAME, but not the host's libc beside it."""
    link = Path("bench-include", name).absolute()
    link.parent.mkdir(exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(Path("/usr/include", name))
    return f"-I{link.parent}"


def read_program(source: Path) -> Program:
    """The first line gives the flags, the other sources, and as <NAME> what is wanted
    of /usr/include.  The second says if the program is held out of all tuning."""
    line, summary, *_ = source.read_text().splitlines()
    words = [word.replace("$GCCSRC", str(GCC_SOURCE)).replace("$PROGRAMS", str(PROGRAMS))
             for word in line.removeprefix("/* build:").removesuffix("*/").split()]
    sources = [word for word in words if word.endswith(".c")]
    libraries = [word for word in words if word.startswith("-l")]
    flags = [lend_headers(word.strip("<>")) if word.startswith("<") else word
             for word in words if word not in sources + libraries]
    return Program(source.stem, [str(source), *sources], flags, libraries,
                   summary.startswith("/* held out"))


def code_bytes(path: Path) -> int:
    sections = must_run(["wasm-objdump", "-h", path]).output
    code = re.search(r"Code .*size=(\w+)", sections)
    return int(code[1], 16) if code else 0


def copy_of(original: Path) -> Path:
    return Path(shutil.copy(original, original.with_name("control")))


def make_parser(description: str, measures: list[str]) -> argparse.ArgumentParser:
    names = list(program_sources())
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("-p", "--programs", nargs="+", choices=names, default=names)
    parser.add_argument("-m", "--measures", nargs="+", choices=measures,
                        default=measures)
    parser.add_argument("-r", "--rounds", type=int,
                        help="by default 3 in a race, and 5 in turns")
    parser.add_argument("--turns", action="store_true",
                        help="run each alone and take its best, in place of a race")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more flags for our compiler: --flags='-a -b'")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="copy the objects and modules here")
    parser.add_argument("--reuse", type=Path, metavar="FOLDER",
                        help="take the builds that are kept here, and make only the rest")
    return parser


class Builder:
    """Builds the programs that OPTIONS name in FOLDER, and times them."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        # Without --no-wasm-opt, clang would run binaryen if it found it.
        peer = [*PEER, "--no-wasm-opt"]
        self.compilers = {"ours": ["wasm32-wasi-gcc", *options.flags], "clang": peer,
                          "clang-simd": [*peer, "-msimd128"], "native": ["gcc"]}
        # wasmer knows only the standard encoding of exceptions.
        self.compilers["ours-standard"] = [*self.compilers["ours"],
                                           "-mwasm-exceptions=standard"]
        for name in ("clang", "clang-simd"):
            self.compilers[f"{name}-standard"] = [*self.compilers[name], "-mllvm",
                                                  "-wasm-use-legacy-eh=false"]
        self.programs = [read_program(program_sources()[name])
                         for name in options.programs]
        self.held_out = {each.name for each in self.programs if each.held_out}
        self.jumping: set[str] = set()
        for program in self.programs:
            headers = must_run([*self.compile_command("ours", program, "-O2"), "-M"])
            if "/setjmp.h" in headers.output:
                self.jumping.add(program.name)

    def driver(self, compiler: str, program: Program) -> list[str]:
        if compiler.startswith("clang") and PEER_VERSION != 22:
            sys.exit("this benchmark needs clang 22")
        command, *flags = self.compilers[compiler]
        if program.is_cxx:
            command = command.replace("gcc", "g++").replace("clang", "clang++")
        return [command, *flags]

    def borrows_setjmp(self, compiler: str, program: Program) -> bool:
        return compiler.startswith("clang") and program.name in self.jumping

    def lent_setjmp(self) -> Path:
        """Debian has no setjmp for clang, so it gets our header and runtime."""
        folder = self.folder / "setjmp"
        if not folder.exists():
            folder.mkdir()
            shutil.copy(RUNTIME / "include" / "setjmp.h", folder)
            must_run(["wasm32-wasi-gcc", "-O2", "-mno-simd128", "-c",
                      RUNTIME / "rt" / "setjmp.c"], folder)
        return folder

    def compile_command(self, compiler: str, program: Program, level: str) -> list[str]:
        jumps = (["-mllvm", "-wasm-enable-sjlj", f"-I{self.lent_setjmp()}"]
                 if self.borrows_setjmp(compiler, program) else [])
        command, *flags = self.driver(compiler, program)
        return [command, *level.split(), *flags, "-w", *program.flags, *jumps,
                "-c", *program.sources]

    def link_flags(self, compiler: str, program: Program, level: str) -> Command:
        flags: list[str | Path] = [*level.split(), *program.flags]
        if compiler.startswith("clang"):
            # The peer gets what our link step does unasked.
            flags += ["-Wl,--compress-relocations,-z,stack-size=8388608",
                      "-lwasi-emulated-signal"]
        if self.borrows_setjmp(compiler, program):
            flags.append(self.lent_setjmp() / "setjmp.o")
            if "-flto" in level:
                flags += ["-mexception-handling", "-Wl,-mllvm,-wasm-enable-sjlj",
                          "-Wl,-mllvm,-exception-model=wasm"]
        return flags

    def build(self, compiler: str, program: Program, level: str) -> Path:
        """Build the program once, beside its objects."""
        folder = self.folder / f"{program.name}-{compiler}{level.replace(' ', '')}"
        if not folder.exists():
            kept = self.options.reuse and self.options.reuse / folder.name
            if kept and program.name and (kept / "a.out").exists():
                shutil.copytree(kept, folder)
            else:
                folder.mkdir()
                self.build_in(folder, compiler, program, level)
        return folder / "a.out"

    def build_in(self, folder: Path, compiler: str, program: Program, level: str) -> Path:
        must_run(self.compile_command(compiler, program, level), folder)
        must_run([*self.driver(compiler, program), "-s", "-w",
                  *self.link_flags(compiler, program, level),
                  *sorted(folder.glob("*.o")), *program.libraries], folder)
        return folder / "a.out"

    def time_all(self, title: str, commands_of: Callable[[Program], dict[str, Command]],
                 turns: bool = False, less_start_up: bool = True) -> Table:
        method: Method = take_turns if turns or self.options.turns else race
        rounds = self.options.rounds or (3 if method is race else 5)
        start_up: dict[str, list[float]] = {}
        if less_start_up:
            empty = self.folder / "empty.c"
            empty.write_text('#include <stdio.h>\nint main (void) { puts (""); }\n')
            start_up = sample(method, commands_of(Program("", [str(empty)], [], [])), 5)
        table = Table(title, 3)
        for program in self.programs:
            for name, seconds in sample(method, commands_of(program), rounds).items():
                own = [each - min(start_up.get(name, [0])) for each in seconds]
                table.put(name, program.name, settle(method, own), own)
        return table

    def keep(self) -> None:
        if self.options.keep:
            shutil.copytree(self.folder, self.options.keep, dirs_exist_ok=True)
