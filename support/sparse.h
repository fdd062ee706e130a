/* Files with long runs of zeros, which take neither memory nor disk.

   In memory such a file is packed.  It is a series of parts, each a length and
   that many bytes, and then a count of zeros.  Numbers are unsigned LEB128. */

#ifndef WASMOPT_SUPPORT_SPARSE_H
#define WASMOPT_SUPPORT_SPARSE_H

#include "support/bytes.h"

/* Zeros are worth leaving out of a variable in blocks of this size.  */
#define WO_SPARSE_BLOCK (64u << 10)

bool wo_are_zeros (const unsigned char *bytes, size_t size);

/* Append the regular file DESCRIPTOR to PACKED, without reading its holes.
   The result does not depend on where those are.  False on failure.  */
bool wo_pack_file (struct wo_bytes *packed, int descriptor);

/* Whether PACKED is well formed, and no longer than LIMIT when unpacked.  */
bool wo_is_packed (struct wo_reader packed, uint64_t limit);

/* Write PACKED out, with holes if FILE can have them.  False on failure.  */
bool wo_unpack_file (FILE *file, struct wo_reader packed);

#endif
