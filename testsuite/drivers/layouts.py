"""Compare each type of wasi-libc's headers, as clang lays it out, with the same
type in our headers, which redefine some.

Objects of both compilers meet in one program, and call the same libc.  So members
must lie alike, and a type may be larger only where LARGER says why that is safe."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import (COMPILER, PEER, RUNNER, Command, Result, failure, make_parser, run,
                     run_suite)

MACROS = ["-D_GNU_SOURCE", *(f"-D_WASI_EMULATED_{name}" for name in (
    "SIGNAL", "MMAN", "GETPID", "PROCESS_CLOCKS"))]

LARGER = {
    "struct rusage": "the linker gives clang's objects their own getrusage",
    "struct dirent": "libc allocates it, and clang's objects give readdir_r room for a name",
    "struct sockaddr_un": "its length is passed with it",
    "struct sockaddr_storage": "its length is passed with it",
    "sigset_t": "clang's objects cannot fill one, and no function that they see writes one",
}
# These hold a struct sockaddr_storage, and so their members move too.
MOVED = {f"struct {name}": "only setsockopt takes it, which always fails"
         for name in ("group_req", "group_source_req", "group_filter", "tcp_md5sig")}
LISTED = LARGER | MOVED
# Only newer versions of wasi-libc have these, and the first release's objects fix
# our layouts.  Each has the members that must still lie alike.
OWN = {
    "struct sched_param": ("sched_priority", "no function touches its spare members"),
    "struct statvfs": ("f_(?!flag|namemax)", "the linker gives clang's objects their own statvfs"),
}


def public_headers(folder: Path) -> list[str]:
    listing = run([*PEER, "-v", "-E", "-xc", "/dev/null"], folder).errors
    root = next(Path(line.strip()) for line in listing.splitlines()
                if line.startswith(" /") and Path(line.strip(), "wasi/api.h").exists())
    names = (str(path.relative_to(root)) for path in root.rglob("*.h"))
    # These parts are for C++, need others first, or only refuse to compile.
    return sorted(name for name in names if not re.fullmatch(
        r"__.*|bits/.*|c\+\+/.*|wasi/libc.*|setjmp\.h|tgmath\.h", name))


def questions(tree: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each complete type, with each expression that tells of its layout."""
    records = {node["id"]: node for node in tree["inner"]
               if node["kind"] == "RecordDecl" and node.get("completeDefinition")}
    tags = {f"{node['tagUsed']} {node['name']}": node
            for node in records.values() if node.get("name")}
    types: dict[str, dict[str, Any]] = dict(tags)
    for node in tree["inner"]:
        if node["kind"] == "TypedefDecl" and not node.get("isImplicit"):
            meaning = node["type"].get("desugaredQualType", node["type"]["qualType"])
            own = records.get(node["inner"][0].get("ownedTagDecl", {}).get("id"))
            is_function = "(" in meaning and "(*" not in meaning
            is_opaque = re.fullmatch(r"(struct|union) \w+", meaning) and meaning not in tags
            if own and not own.get("name"):
                types[node["name"]] = own
            elif not is_function and not is_opaque:
                types[node["name"]] = {}

    for name, record in types.items():
        yield name, f"sizeof ({name})"
        yield name, f"_Alignof ({name})"
        for member in record.get("inner", []):
            field = member.get("name", "__")
            if (member["kind"] == "FieldDecl" and not field.startswith("__")
                    and not member.get("isBitfield")):
                yield name, f"offsetof ({name}, {field})"
                if not member["type"]["qualType"].endswith(("[]", "[0]")):
                    yield name, f"sizeof ((({name} *) 0)->{field})"


def judge(name: str, answers: list[tuple[str, int, int]]) -> Result:
    """Each answer is a question, clang's value and ours."""
    whole = (f"sizeof ({name})", f"_Alignof ({name})")
    different = [answer for answer in answers if answer[1] != answer[2]]
    if name in OWN:
        different = [answer for answer in different if re.search(OWN[name][0], answer[0])]
    for question, theirs, ours in different:
        is_excused = name in MOVED or (name in LARGER and question in whole)
        if not is_excused or ours < theirs:
            return Result("FAIL", name, f"{question} is {ours}, not {theirs}")
    if name in LISTED and not different:
        return Result("XPASS", name, "it is listed as larger")
    return Result("PASS", name, OWN[name][1] if name in OWN else LISTED.get(name, ""))


def check(flags: list[str], folder: Path) -> Iterator[Result]:
    includes = "".join(f"#include <{name}>\n" for name in ["stddef.h", *public_headers(folder)])
    (folder / "all.c").write_text(includes)
    parsed = run([*PEER, *MACROS, "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", "all.c"],
                 folder)
    if not parsed.succeeded:
        yield failure("headers", "parse", parsed)
        return
    # The second is private to the macros of wasi-libc's <pthread.h>.
    asked = [pair for pair in questions(json.loads(parsed.output))
             if not pair[0].split()[-1].startswith(("__wasi_", "__ptcb"))]
    (folder / "ask.c").write_text(
        includes + "const int answers[] = {\n"
        + "".join(f"  {question},\n" for _, question in asked)
        + f"}};\nint main (void) {{ for (int i = 0; i < {len(asked)}; i++)"
        + ' printf ("%d\\n", answers[i]); }\n')

    values = []
    for compiler in PEER, [*COMPILER, *flags]:
        steps: list[Command] = [[*compiler, *MACROS, "-w", "-c", "ask.c"],
                                [*COMPILER, "ask.o"], [*RUNNER, "a.out"]]
        for step in steps:
            ran = run(step, folder)
            if not ran.succeeded:
                yield failure(compiler[0], "ask", ran)
                return
        values.append([int(line) for line in ran.output.split()])

    by_type: dict[str, list[tuple[str, int, int]]] = {name: [] for name in LISTED}
    for (name, question), theirs, ours in zip(asked, *values, strict=True):
        by_type.setdefault(name, []).append((question, theirs, ours))
    for name, answers in by_type.items():
        yield judge(name, answers)


def main() -> int:
    options = make_parser(__doc__).parse_args()
    return run_suite("layouts", check, [options.flags], 1)


if __name__ == "__main__":
    sys.exit(main())
