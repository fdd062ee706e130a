"""Type the README's two commands in fresh Debian systems, as root and as a user.

debootstrap makes each system in a temporary folder, which needs root.  The
commands run in a copy of the files that git tracks."""

import os
import re
import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import (TESTSUITE, Command, Result, failure, make_parser, run, run_suite,
                     skip_suite)

TOP = TESTSUITE.parent
RELEASES = {"12": "bookworm", "13": "trixie"}
SECONDS = 5400

# Run in namespaces of their own, so that no mount or process outlasts it.
ENTER = """
mount --bind "$0" "$0"
mount -t proc proc "$0/proc"
mount --rbind /dev "$0/dev"
cd "$0"
pivot_root . mnt
umount --lazy mnt
exec env -i PATH=/usr/sbin:/usr/bin su --login "$1" --command "$2"
"""
ADD_USER = """
apt-get install --yes sudo
useradd --create-home --shell /bin/bash user
echo 'user ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/user
chown -R user: /srv/wasmopt
"""


def readme_commands() -> list[str]:
    commands = re.findall(r"^scripts/\w+\.sh$", (TOP / "README.md").read_text(),
                          re.MULTILINE)
    if len(commands) != 2:
        sys.exit(f"the README has not two commands, but {commands}")
    return commands


def inside(root: Path, user: str, script: str) -> Command:
    return ["unshare", "--mount", "--pid", "--fork", "--kill-child",
            "sh", "-ec", ENTER, root, user, f"set -e; {script}"]


def try_system(release: str, user: str, root: Path, fresh: Path) -> Iterator[Result]:
    name = f"Debian {release} as {user}"
    steps: list[Command] = [] if fresh.exists() else [
        ["debootstrap", "--variant=minbase", RELEASES[release], fresh]]
    steps += [["cp", "--archive", fresh, root], ["mkdir", root / "srv/wasmopt"],
              ["sh", "-c", 'cd "$0" && git ls-files -z | xargs -0 cp -p --parents -t "$1"',
               TOP, root / "srv/wasmopt"]]
    if user != "root":
        steps.append(inside(root, "root", ADD_USER))
    for step in steps:
        if not (done := run(step, seconds=SECONDS)).succeeded:
            yield failure(name, str(step[0]), done)
            return
    for command in readme_commands():
        done = run(inside(root, user, f"cd /srv/wasmopt; {command}"), seconds=SECONDS)
        yield (Result("PASS", f"{name}: {command}") if done.succeeded else
               failure(f"{name}: {command}", "run", done))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--release", action="append", choices=RELEASES,
                        help="may be repeated; default: all")
    parser.add_argument("--user", action="append", choices=["root", "user"],
                        help="may be repeated; default: both")
    options = parser.parse_args()
    if os.geteuid() != 0 or not run(["unshare", "--mount", "true"]).succeeded:
        return skip_suite("systems", "a system of its own needs root")
    if not shutil.which("debootstrap") or not (TOP / ".git").exists():
        return skip_suite("systems", "it needs debootstrap and a git checkout")

    with tempfile.TemporaryDirectory(prefix="wasmopt-") as bases:
        def test(job: tuple[str, str], folder: Path) -> Iterator[Result]:
            release, user = job
            return try_system(release, user, folder / "root", Path(bases, release))

        # The suites in there have limits of their own, and some need none.
        return run_suite("systems", test,
                         [(release, user) for release in options.release or RELEASES
                          for user in options.user or ["root", "user"]], 1,
                         memory=resource.RLIM_INFINITY)


if __name__ == "__main__":
    sys.exit(main())
