/* Writing a file all at once.  */

#ifndef WO_REPLACE_FILE_H
#define WO_REPLACE_FILE_H

#include "support/bytes.h"

/* Replace PATH by SIZE bytes of DATA, so that an interruption or a full disk
   leaves no part of a file.  The umask applies to MODE.  On failure, set errno
   and return false.  */
bool wo_replace_file (const char *path, const void *data, size_t size,
                      int mode);
/* The same, for contents that are packed as sparse.h has it.  */
bool wo_replace_with_packed (const char *path, struct wo_reader packed,
                             int mode);

/* Whether PATH is there, and is a device, pipe, link or the like, which must
   be written in place.  */
bool wo_is_special_file (const char *path);

#endif
