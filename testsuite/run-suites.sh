#!/bin/bash
# Usage: run-suites.sh SUITE...
# Runs `make check-SUITE` for each, even after a failure, and prints the totals.
# $SUITES, if set, names others in their place.
set -u

rm -rf test-results
mkdir test-results
# shellcheck disable=SC2086
[ -z "${SUITES-}" ] || set -- $SUITES
bad='FAIL|XPASS|UNRESOLVED|ERROR'
for suite in "$@"; do
  touch test-results/started
  "${MAKE-make}" --no-print-directory "check-$suite" ARGS=
  status=$?
  # Suites that share a driver write the same file, so each is taken at once.
  verdicts=$(find test-results -name '*.sum' -newer test-results/started \
    -exec cat {} +)
  # A suite that breaks down must count, though it has failed no test.
  [ "$status" = 0 ] || grep -Eq "^($bad):" <<< "$verdicts" \
    || verdicts+=$'\n'"ERROR: check-$suite did not finish"
  printf '%s\n' "Suite $suite" "$verdicts" >> test-results/all.txt
done

count () { grep -Ec "^($1):" test-results/all.txt; }
failed=$(count "$bad")
echo "$(count XFAIL) expected failures and $(count UNSUPPORTED) skipped;" \
  "test-results/all.txt has the reasons"
echo "$(count PASS) passed, $failed failed"
[ "$failed" = 0 ]
