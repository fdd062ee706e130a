"""Run random operations on files, and compare with a native build.

One interpreter, file-operations.c, is built natively and as a module.  Each seed
gives a script, which must print the same trace and leave the same tree natively,
under `wasmopt run`, and through `wasmopt native`.  An operation that would leave
the directory must fail, and what lies around the directory must not change."""

import hashlib
import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from random import Random

from harness import COMPILER, Command, Finished, Result, failure, make_parser, run, run_suite

INTERPRETER = Path(__file__).with_name("file-operations.c")
LENGTH = 120

# The directory lies this deep in the test's folder, and no operation that could
# climb further is tried.  So even a broken sandbox can reach only our own files.
MARGIN = 3

# A program may look at the directories above its own, and enter them.
LOOKING = ("stat", "access", "realpath", "readlink", "chdir")

# Each name starts as that kind of file, but need not stay so.
FOLDERS, FILES, LINKS = "de", "fgh", "lm"
SIZES = [0, 1, 5, 5, 40, 40, 1023, 1025, 4096, 5000]
MODES = ["0777", "0755", "0755", "0700", "0666", "0644", "0600", "0444", "0", "01777"]
SECONDS = [0, 1, 86400, 10**9, 2**31, 2**32 + 5, 10**10, -1, -10**9]
NOW, OMIT = -1, -2
FRACTIONS = [0, 0, 1, 1000, 500000000, 999999999, NOW, NOW, OMIT, OMIT]


class Writer:
    """Writes a script, whose form file-operations.c describes."""

    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)

    def rarely(self, odds: float = 0.08) -> bool:
        return self.chance.random() < odds

    def text(self, kind: str) -> str:
        chance = self.chance
        way = chance.choices([*FOLDERS, *LINKS, ".", ".."], [5, 3, 3, 1, 1, 3],
                             k=chance.choice([0] * 7 + [1, 1, 1, 1, 2, 2, 3]))
        last = chance.choice([*FOLDERS, *FILES, *LINKS, ".", ".."] if self.rarely(0.2)
                             else [*kind])
        return (("//" if self.rarely(0.03) else "/").join([*way, last])
                + ("/" if self.rarely(0.05) else ""))

    def base(self) -> str:
        return self.chance.choice("----cc0001")

    def path(self, kind: str, follows: bool | None, base: str | None = None) -> str:
        """FOLLOWS is None where the function has both forms."""
        if follows is None:
            follows = not self.rarely(0.25)
        base = base or self.base()
        text = (self.chance.choice(["", "n" * 256]) if base in "-c" and self.rarely(0.01)
                else "@/" * self.rarely() + self.text(kind))
        return "NF"[follows] + base + text

    def two_paths(self, kind: str, may_follow: bool) -> str:
        base = self.base()
        other = base if base == "-" else self.chance.choice("cc01")
        follows = may_follow and base != "-" and self.rarely(0.5)
        return f"{self.path(kind, follows, base)} {self.path(kind, False, other)}"

    def slot(self) -> int:
        """The first tends to hold a directory."""
        return self.chance.choice([0, 1, 1, 2, 2, 2, 3, 3, 3])

    def size(self) -> int:
        return self.chance.choice(SIZES)

    def offset(self) -> int:
        return -self.size() if self.rarely(0.15) else self.size()

    def mode(self) -> str:
        return self.chance.choice(MODES)

    def times(self) -> str:
        chance = self.chance
        # With both omitted there is nothing to refuse, wherever the path leads.
        first = 10**9 if self.rarely(0.04) else chance.choice(FRACTIONS)
        second = chance.choice([each for each in FRACTIONS if (first, each) != (OMIT, OMIT)])
        return (f"{chance.choice(SECONDS)} {first} {chance.choice(SECONDS)} {second}"
                + " null" * self.rarely(0.2))

    def opening(self, flags: str, base: str | None = None) -> str:
        """O_EXCL follows no link."""
        return self.path(FILES + "l", False if "x" in flags else None, base)

    def open(self) -> str:
        if self.rarely(0.25):
            return (f"open {self.path(FOLDERS + 'l.', None)} "
                    f"{self.chance.choice(['r', 'rd'])} {self.chance.choice('001')} 0")
        flags = self.chance.choice(["r", "r", "w", "rw", "rw", "wa", "rwa", "rc", "wc",
                                    "rwc", "wca", "wct", "rwt", "wcx", "rwcx", "wd"])
        return f"open {self.opening(flags)} {flags} {self.chance.randint(1, 3)} {self.mode()}"

    def steps(self, mode: str) -> str:
        """C demands a seek between reading and writing."""
        chance = self.chance
        moves = "rw" if "+" in mode else "r" if mode[0] == "r" else "w"
        steps, last = ["t0"], ""
        for step in chance.choices(moves * 3 + "ttsecf", k=chance.randint(1, 6)):
            if step in "rw" and last not in ("", step):
                steps.append("c0")
            last = step if step in "rw" else last
            # A transfer of nothing need not turn the stream round.
            count = (self.size() or 1) if step in "rw" else self.offset()
            steps.append(f"{step}{count}")
        return ",".join([*steps, "t0"])

    def stream(self) -> str:
        chance = self.chance
        mode = chance.choice(["r", "r+", "w", "w+", "wx", "a", "a", "a+", "ab"])
        function = chance.choice(["fopen", "fopen", "fdopen", "fdopen", "freopen"])
        if function != "fdopen":
            return f"{function} {self.path(FILES, 'x' not in mode, '-')} {mode} {self.steps(mode)}"
        # With O_APPEND behind a stream's back, its position is unspecified.
        flags = chance.choice(["r", "w", "rw", "rw", "rwc", *["wa", "rwa"] * (mode[0] == "a")])
        return f"fdopen {self.opening(flags)} {mode} {self.steps(mode)} {flags}"

    def kinds(self) -> list[tuple[float, Callable[[], str]]]:
        """Each kind of operation, with its weight."""
        chance, path, slot, size = self.chance, self.path, self.slot, self.size
        anything = FOLDERS + FILES + LINKS
        folder = FOLDERS + "l."
        return [
            (12, self.open),
            (8, self.stream),
            (1, lambda: f"dup {slot()} {slot()}"),
            (1, lambda: f"close {slot()}"),
            (2, lambda: f"append {slot()} {chance.randint(0, 1)}"),
            (3, lambda: f"seek {slot()} {self.offset()} {chance.randint(0, 2)}"),
            (8, lambda: f"{chance.choice(['read', 'write', 'write'])} {slot()} {size()}"),
            (3, lambda: f"{chance.choice(['pread', 'pwrite'])} {slot()} {size()} {self.offset()}"),
            (1, lambda: f"map {slot()} {chance.randint(0, 1)}"),
            (0.1, lambda: f"sync {slot()} {chance.randint(0, 1)}"),
            (1, lambda: f"ftruncate {slot()} {self.offset()}"),
            (1, lambda: f"truncate {path(FILES, True, '-')} {self.offset()}"),
            (3, lambda: f"fstat {slot()}"),
            (7, lambda: f"stat {path(anything, None)}"),
            (2, lambda: f"access {path(anything, True)} {chance.randrange(8)}"),
            (1, lambda: f"umask {chance.choice(['0', '022', '027', '077'])}"),
            (2, lambda: f"chmod {path(FILES + 'l', True)} {self.mode()}"),
            (1, lambda: f"fchmod {slot()} {self.mode()}"),
            (5, lambda: f"times {path(anything, None)} {chance.randint(0, 1)} {self.times()}"),
            (2, lambda: f"ftimes {slot()} {self.times()}"),
            (5, lambda: f"mkdir {path(FOLDERS, False)} {chance.choice(MODES[:5])}"),
            (3, lambda: f"unlink {path(FILES + LINKS, False)}"),
            (2, lambda: f"rmdir {path(FOLDERS, False)}"),
            (1, lambda: f"remove {path(anything, False, '-')}"),
            (5, lambda: f"rename {self.two_paths(chance.choice([FILES, FOLDERS, anything]), False)}"),
            (4, lambda: f"link {self.two_paths(FILES + LINKS, True)}"),
            (6, lambda: f"symlink {path(LINKS, False)} {self.text(FOLDERS * 2 + FILES)}"),
            (2, lambda: f"readlink {path(LINKS, False)} {chance.choice([1, 3, 1000, 1000])}"),
            (3, lambda: f"realpath {path(anything, True, '-')}"),
            (1, lambda: "getcwd"),
            (2, lambda: f"chdir {path(folder, True, '-')}"),
            (1, lambda: "chdir F-@/."),
            (1, lambda: f"fchdir {slot()}"),
            (2, lambda: f"sweep {path(folder, True)} none {chance.randint(0, 1)}"),
            (1, lambda: f"sweep {path(FOLDERS, True)} "
                        f"{chance.choice(['unlink', 'rename', 'link'])} {chance.randint(0, 1)}"),
            (1, lambda: f"scan {path(folder, True, '-')}"),
            (0.3, lambda: f"crowd {path(FOLDERS, True)} {chance.randint(30, 60)}")]

    def script(self) -> list[str]:
        start = [f"mkdir N-{name} 0777" for name in ("d", "e", "d/d", "d/e", "e/d")]
        start += [f"fopen F-{name} w w40" for name in ("f", "g", "d/f", "e/g", "d/e/h")]
        start += ["symlink N-l d/e", "symlink N-d/l ../e/d", "open F-d rd 0 0",
                  "open F-e rd 1 0", "open F-f rw 2 0", "open F-d/f wa 3 0"]
        weights, makers = zip(*self.kinds())
        return start + [make() for make in self.chance.choices(makers, weights, k=LENGTH)]


@dataclass(frozen=True)
class Side:
    name: str
    command: Command
    is_confined: bool
    needs_grant: bool = False


def take_apart(path: Path, name: str = ".") -> Iterator[str]:
    """Describe a tree, with a line for each file, and remove it."""
    status = path.lstat()
    recent = abs(status.st_mtime - time.time()) < 24 * 60 * 60
    line = (f"{name} {stat.filemode(status.st_mode)} "
            f"{'now' if recent else status.st_mtime_ns}")
    if stat.S_ISDIR(status.st_mode):
        yield line
        path.chmod(0o700)
        for entry in sorted(os.listdir(path)):
            yield from take_apart(path / entry, f"{name}/{entry}")
        path.rmdir()
        return
    if stat.S_ISLNK(status.st_mode):
        contents = os.readlink(path)
    else:
        path.chmod(status.st_mode | stat.S_IRUSR)
        contents = f"{status.st_size} {hashlib.sha1(path.read_bytes()).hexdigest()}"
    yield f"{line} links={status.st_nlink} {contents}"
    path.unlink()


def surround(folder: Path) -> tuple[Path, list[Path]]:
    """Make the levels around the directory, with names that scripts use."""
    around = []
    for _ in range(MARGIN):
        (folder / FOLDERS[0]).mkdir()
        (folder / FILES[0]).write_text("outside")
        around += [folder / FOLDERS[0], folder / FILES[0], folder]
        folder /= "inner"
        folder.mkdir()
    folder.rmdir()
    return folder, around


def states(paths: list[Path]) -> list[object]:
    """Any change to a file or to a directory's entries changes its ctime."""
    found = [path.lstat() if path.exists() else None for path in paths]
    return [each and (each.st_ino, each.st_mode, each.st_size, each.st_nlink,
                      each.st_mtime_ns, each.st_ctime_ns) for each in found]


def perform(command: Command, script: list[str], home: Path,
            around: list[Path]) -> tuple[Finished, list[str], bool]:
    """Return the run, the tree that it left, and whether all else is unchanged."""
    home.mkdir()
    # A program in a sandbox may not make such a link, but may follow one.
    (home / LINKS[1]).symlink_to(home / FOLDERS[1])
    for path in around:
        os.utime(path, (0, 0))
    before = states(around)
    ran = run([*command, home, *script], home)
    is_tidy = states(around) == before
    return ran, list(take_apart(home)), is_tidy


def adapt(script: list[str], trace: list[str], side: Side) -> Iterator[tuple[str, str]]:
    """The operations that SIDE gets, each with the line that it must print."""
    for operation, line in zip(script, trace):
        if not line.startswith("outside"):
            yield operation, line
        elif (side.is_confined and int(line.split()[1]) <= MARGIN
              and operation.split()[0] not in LOOKING):
            yield f"!{operation}", "refused"


def check(reference: Path, sides: list[Side], seed: int, folder: Path) -> Iterator[Result]:
    home, around = surround(folder.resolve())
    script = Writer(seed).script()
    native, tree, is_tidy = perform([reference], script, home, around)
    trace = native.output.splitlines()
    if not native.succeeded or not is_tidy or len(trace) != len(script):
        yield failure(f"seed {seed}", "the native build", native)
        return

    for side in sides:
        name = f"seed {seed} {side.name}"
        operations, lines = zip(*adapt(script, trace, side))
        grant = ["env", f"WASMOPT_DIRS={home}"] * side.needs_grant
        ran, found_tree, is_tidy = perform([*grant, *side.command], list(operations), home, around)
        labels = [*operations, *["the tree"] * max(len(tree), len(found_tree))]
        pairs = [*zip_longest(lines, ran.output.splitlines()), *zip_longest(tree, found_tree)]
        wrong = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        if not ran.succeeded:
            yield failure(name, "run", ran)
        elif not is_tidy:
            yield Result("FAIL", name, "it changed something outside its directory")
        elif wrong is not None:
            expected, found = pairs[wrong]
            history = [f"{operation} => {line}" for operation, line in zip(operations, lines)]
            yield Result("FAIL", name, f"{labels[wrong]}: {found!r}, not {expected!r}",
                         "\n".join(history[:wrong + 1]))
        else:
            yield Result("PASS", name)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--through", choices=["node", "native"], help="default: both")
    parser.add_argument("--print", action="store_true", help="print the first script")
    options = parser.parse_args()
    if options.print:
        print(*Writer(options.seed).script(), sep="\n")
        return 0

    with tempfile.TemporaryDirectory(prefix="wasmopt-") as name:
        folder = Path(name)
        module = folder / "module.wasm"
        compiling = ["-O1", "-D_GNU_SOURCE", str(INTERPRETER)]
        builds: list[Command] = [
            ["gcc", *compiling, "-o", "reference"],
            [*COMPILER, *options.flags, *compiling, "-o", module],
            ["wasmopt", "native", module, "-o", "confined"],
            ["wasmopt", "native", module, "--all-files", "-o", "free"]]
        for command in builds:
            built = run(command, folder)
            if not built.succeeded:
                sys.exit(f"{built.command}: {built.complaint}")
        sides = [side for side in (Side("node", ["wasmopt", "run", module], True),
                                   Side("native", [folder / "confined"], True, needs_grant=True),
                                   Side("native --all-files", [folder / "free"], False))
                 if options.through in (None, side.name.split()[0])]
        return run_suite("file-operations", partial(check, folder / "reference", sides),
                         range(options.seed, options.seed + options.count), options.jobs)


if __name__ == "__main__":
    sys.exit(main())
