/* Reading GNU ld's version scripts.  Only what they make local matters.  */

#ifndef WASMOPT_SUPPORT_VERSION_SCRIPT_H
#define WASMOPT_SUPPORT_VERSION_SCRIPT_H

#include <stdbool.h>

struct pattern
{
  const char *text;
  bool is_local, is_cxx;
  /* The most telling pattern that matches a name decides.  */
  enum
  {
    MATCHES_ALL,
    MATCHES_SOME,
    MATCHES_ONE,
    PATTERN_RANKS
  } rank;
};

struct patterns
{
  struct pattern *items;
  unsigned count, capacity;
};

/* Add to PATTERNS those of TEXT, which is the file PATH.  A fault is fatal. */
void parse_version_script (struct patterns *patterns, const char *path,
                           const char *text);

#endif
