/* The top-level declarations of the files in host/web/, and taking just those
   that some code needs.  */

#ifndef WASMOPT_BINDINGS_PIECES_H
#define WASMOPT_BINDINGS_PIECES_H

#include "support/dictionary.h"

/* Those of the installed files that match PATTERN.  */
struct wo_dictionary read_pieces (const char *pattern);

bool has_piece (const struct wo_dictionary *pieces, const char *name);
void replace_piece (struct wo_dictionary *pieces, const char *name,
                    const char *text);

/* Append the pieces that CODE names, each after those that it names, unless
   they have been put before.  */
void put_needed_pieces (struct wo_bytes *out, struct wo_dictionary *pieces,
                        const char *code);

/* squeeze.c: append the statements in CODE with no comments, few spaces and
   short names.  Those that are not the PIECES' may not outlast a statement. */
void put_squeezed (struct wo_bytes *out, const struct wo_dictionary *pieces,
                   const char *code);

#endif
