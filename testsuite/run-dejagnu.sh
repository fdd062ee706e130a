#!/bin/bash
# Usage: run-dejagnu.sh [RUNTEST-ARGUMENT]...
# Runs our DejaGnu tests, into test-results/wasmopt.sum and .log.  runtest uses
# one processor, so two run at once, and share the tests of the tools.
set -u

sources=$(cd "$(dirname "$0")" && pwd)
rm -rf test-results/dejagnu
mkdir -p test-results/dejagnu/{1,2,claims}
cd test-results || exit

# half FOLDER ARGUMENT...
half () {
  env -C "dejagnu/$1" DEJAGNU=/dev/null runtest --tool wasmopt --srcdir "$sources" "${@:2}" \
    && grep -q ^PASS "dejagnu/$1/wasmopt.sum"
}

status=0
if [ $# != 0 ]; then
  half 1 "$@" || status=1
else
  half 1 tools.exp &
  half 2 || status=1
  wait $! || status=1
fi
for kind in sum log; do
  cat dejagnu/*/"wasmopt.$kind" > "wasmopt.$kind"
  rm dejagnu/*/"wasmopt.$kind"
done
exit $status
