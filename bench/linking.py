"""Time our linker beside wasm-ld, on the same objects and libraries.

The links are at -O0, and each must print the same when it is run.  The control
is our linker again: its ratio shows how much of the other ratio is noise."""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import HOME, PEER, PEER_VERSION, RUNNER, Command
from tables import Table
from timing import must_run, race, sample, settle

LIBC = Path("/usr/lib/wasm32-wasi")
FUNCTIONS_IN_OBJECT, CXX_UNITS = 20, 100

# A number in a name, which takes the place of another without moving a byte.
OWN, NEXT = "0wn0_", "nxt0_"


def label(number: int) -> str:
    return f"{number:05}"


def compile_to(path: Path, text: str, *flags: str) -> Path:
    path.write_text(text)
    must_run(["wasm32-wasi-gcc", "-O0", *flags, "-c", path.name], path.parent)
    return path.with_suffix(".o")


def copies(template: Path, count: int) -> list[Path]:
    """A ring of objects, each with its own names for the template's."""
    contents = template.read_bytes()
    paths = [template.with_name(f"{label(number)}.o") for number in range(count)]
    for number, path in enumerate(paths):
        path.write_bytes(contents.replace(OWN.encode(), label(number).encode())
                         .replace(NEXT.encode(), label((number + 1) % count).encode()))
    return paths


def many_objects(count: int, folder: Path) -> list[Path]:
    text = "int puts (const char *);\n" + "".join(
        f"int f{NEXT}{(i + 1) % FUNCTIONS_IN_OBJECT} (int); int v{OWN}{i} = {i}, z{OWN}{i};\n"
        f"int f{OWN}{i} (int n) {{ if (n < 0) puts (\"in function {i}\");\n"
        f"  return n ? f{NEXT}{(i + 1) % FUNCTIONS_IN_OBJECT} (n - 1) + z{OWN}{i}++\n"
        f"           : v{OWN}{i}; }}\n" for i in range(FUNCTIONS_IN_OBJECT))
    calls = " + ".join(f"f{label(0)}{i} (100)" for i in range(FUNCTIONS_IN_OBJECT))
    main = compile_to(folder / "main.c", "#include <stdio.h>\n"
                      f'int main (void) {{ printf ("%d\\n", {calls}); }}', "-w")
    return [main, *copies(compile_to(folder / "unit.c", text), count)]


def large_cxx(folder: Path) -> list[Path]:
    """Each unit has thousands of comdats: some its own, and most shared."""
    unit = compile_to(folder / "unit.cc", f"""
        #include <map>
        #include <regex>
        #include <sstream>
        struct item{OWN} {{ std::string name; int count; }};
        int unit{NEXT} (int);
        int unit{OWN} (int n) {{
          std::map<int, std::vector<item{OWN}>> items;
          std::ostringstream out;
          out << "unit " << n;
          items[n].push_back ({{ out.str (), n }});
          int found = std::regex_search (items[n][0].name, std::regex ("[1-4]$"));
          return n ? found + unit{NEXT} (n - 1) : found;
        }}""")
    main = compile_to(folder / "main.cc", f"#include <iostream>\nint unit{label(0)} (int);\n"
                      f"int main () {{ std::cout << unit{label(0)} (20) << std::endl; }}")
    return [main, *copies(unit, CXX_UNITS), HOME / "c++/libstdc++.a"]


def zeroed_array(folder: Path) -> list[Path]:
    return [compile_to(folder / "main.c", "#include <stdio.h>\nchar zeros[1000 << 20];\n"
                       "int main (int argc, char **argv)\n"
                       '{ printf ("%d\\n", zeros[argc << 29]); }')]


PROGRAMS: dict[str, Callable[[Path], list[Path]]] = {
    **{str(count): partial(many_objects, count) for count in (500, 5000, 20000)},
    "c++": large_cxx, "zeros": zeroed_array}


def link_commands(inputs: list[Path], folder: Path) -> dict[str, Command]:
    (folder / "inputs").write_text("".join(f"{path}\n" for path in inputs))
    helpers = must_run([*PEER, "-print-libgcc-file-name"]).output.strip()
    ours: Command = ["wasm32-wasi-ld", f"@{folder}/inputs"]
    theirs: Command = [
        f"wasm-ld-{PEER_VERSION}", "-O0", "--strip-debug", "--stack-first", "-z",
        f"stack-size={8 << 20}", LIBC / "crt1-command.o", f"@{folder}/inputs",
        HOME / "libwasmopt-posix.a", HOME / "libwasmopt-rt.a", LIBC / "libc.a", helpers]
    return {name: [*command, "-o", folder / name]
            for name, command in [("ours", ours), ("wasm-ld", theirs), ("control", ours)]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p", "--programs", nargs="+", choices=PROGRAMS, default=PROGRAMS)
    parser.add_argument("-r", "--rounds", type=int, default=5)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the objects")
    options = parser.parse_args()
    table = Table("Processor seconds to link", 3)
    for program in options.programs:
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as temporary:
            folder = Path(temporary)
            commands = link_commands(PROGRAMS[program](folder), folder)
            for name, seconds in sample(race, commands, options.rounds).items():
                table.put(name, program, settle(race, seconds), seconds)
            sample(race, {name: [*RUNNER, folder / name] for name in commands}, 1)
            if options.keep:
                shutil.copytree(folder, options.keep / program, dirs_exist_ok=True)
    table.show([("ours", "wasm-ld"), ("control", "ours")], set())


if __name__ == "__main__":
    main()
