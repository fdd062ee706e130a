#!/usr/bin/env python3
"""Check that sources include only what their folder may use.

The rules are the table of folders in docs/internals/architecture.md.  Run this
at the top of the tree, with the sources to check as its arguments.
"""

import re
import sys
from pathlib import Path

TABLE = Path("docs/internals/architecture.md")
GCC = "GCC"


def read_rules() -> dict[str, set[str]]:
    """For each folder, the folders and files that it may include."""
    section = TABLE.read_text().split("## The folders")[1].split("\n## ")[0]
    rules: dict[str, set[str]] = {}
    for first, last in re.findall(r"^\|(.*?)\|.*\|(.*?)\|$", section, re.M):
        folders = re.findall(r"`(.*?)`", first)
        allowed = set(folders)
        for used in re.findall(r"`(.*?)`", last):
            if used.endswith("/") and used not in rules:
                sys.exit(f"{TABLE}: {used} is used above its own row")
            allowed |= rules.get(used, {used}) - {GCC}
        if GCC in last:
            allowed.add(GCC)
        rules.update(dict.fromkeys(folders, allowed))
    return rules


def is_within(path: str, allowed: set[str]) -> bool:
    return path.startswith(tuple(allowed - {GCC}))


def faults_in(source: str, rules: dict[str, set[str]]) -> list[str]:
    folders = [folder for folder in rules if source.startswith(folder)]
    if not folders:
        return [f"{source}: its folder has no row in {TABLE}"]
    folder = max(folders, key=len)
    faults = []
    for number, line in enumerate(Path(source).read_text().splitlines(), 1):
        found = re.match(r'\s*#\s*include\s*"(.*)"', line)
        if not found:
            continue
        header = found[1]
        # Ours are named from the top of the tree, and only GCC's are not.
        if Path(header).exists() or Path(header + ".in").exists():
            if not is_within(header, rules[folder]):
                faults.append(f"{source}:{number}: {folder} may not use {header}")
        elif GCC not in rules[folder]:
            faults.append(f"{source}:{number}: {folder} may not use GCC's "
                          f"headers, and {header} is not ours")
    return faults


def main() -> int:
    rules = read_rules()
    faults = [fault for source in sys.argv[1:]
              for fault in faults_in(source, rules)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
