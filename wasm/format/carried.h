/* The WebAssembly that a native object carries for its source.

   It is a piece in the section WO_CARRIED_SECTION, which linking joins end to
   end with other objects' pieces.  docs/native-gcc.md gives the format.  */

#ifndef WASMOPT_WASM_CARRIED_H
#define WASMOPT_WASM_CARRIED_H

#include "support/bytes.h"

#define WO_CARRIED_SECTION ".wasmopt"

/* Its parts lie in bytes that someone else owns.  */
struct wo_piece
{
  bool is_cxx;
  struct wo_reader source;
  /* Why the source cannot be WebAssembly; if this is empty, its object,
     packed as support/sparse.h has it.  */
  struct wo_reader reason, object;
};

void wo_put_piece (struct wo_bytes *bytes, const struct wo_piece *piece);

/* Step over a piece.  Return null, or what is wrong with it.  */
const char *wo_get_piece (struct wo_reader *reader, struct wo_piece *piece);

#endif
