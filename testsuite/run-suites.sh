#!/bin/bash
# Usage: run-suites.sh SUITE...
# Runs `make check-SUITE` for each, even after a failure, and prints the totals.
# $SUITES, if set, names others in their place.
set -u

rm -rf test-results
mkdir test-results
# shellcheck disable=SC2086
[ -z "${SUITES-}" ] || set -- $SUITES
for suite in "$@"; do
  # A suite that breaks down must count, though it has failed no test.
  "${MAKE-make}" --no-print-directory "check-$suite" ARGS= \
    || grep -Eqs '^(FAIL|XPASS|UNRESOLVED|ERROR):' test-results/*.sum \
    || echo "ERROR: check-$suite did not finish" >> test-results/suites.sum
done

count () { cat test-results/*.sum | grep -Ec "^($1):"; }
failed=$(count 'FAIL|XPASS|UNRESOLVED|ERROR')
echo "$(count XFAIL) expected failures and $(count UNSUPPORTED) skipped;" \
  "test-results/*.sum has the reasons"
echo "$(count PASS) passed, $failed failed"
[ "$failed" = 0 ]
