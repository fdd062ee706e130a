/* Reading archives: GNU's, BSD's and thin ones.  */

#ifndef WASMOPT_SUPPORT_ARCHIVE_H
#define WASMOPT_SUPPORT_ARCHIVE_H

#include "support/bytes.h"
#include "support/containers.h"

struct wo_member
{
  const char *name;
  struct wo_reader bytes;
  /* Where those lie: in the archive, unless that is thin.  */
  const char *path;
  size_t offset;
};

struct wo_members
{
  struct wo_member *items;
  unsigned count, capacity;
};

bool wo_is_archive (struct wo_reader bytes);

/* The members of the archive at PATH, which holds BYTES.  Its index is left
   out.  Damage is fatal, and so is a thin archive's missing member.  */
struct wo_members wo_read_archive (const char *path, struct wo_reader bytes);

#endif
