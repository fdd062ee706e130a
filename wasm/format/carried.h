/* The WebAssembly that a native object carries for its source.

   It is a piece in the section WO_CARRIED_SECTION, which linking joins end to
   end with other objects' pieces.  docs/native-gcc.md gives the format.  */

#ifndef WASMOPT_WASM_CARRIED_H
#define WASMOPT_WASM_CARRIED_H

#include "support/bytes.h"

#define WO_CARRIED_SECTION ".wasmopt"

/* This section tells what the native link did with the objects' functions and
   global variables, even once the result is stripped.  A record is the address
   of a definition, the address that its name came to stand for, the four bytes
   of its piece's tag, and that name with a zero after it.  The name is empty
   if it is local or inline, and the tag is zero under -flto.

   Only under this prefix does gold let a section refer to collected code.  */
#define WO_PLACES_SECTION ".gnu.build.attributes-wasmopt"

/* Its parts lie in bytes that someone else owns.  */
struct wo_piece
{
  bool is_cxx;
  struct wo_reader source;
  /* Why the source cannot be WebAssembly; if this is empty, its object,
     packed as support/sparse.h has it.  */
  struct wo_reader reason, object;
  /* The first format has no places, and so no names.  */
  bool has_places;
  /* The names that have records among those, each ending in a zero.  */
  struct wo_reader names;
};

void wo_put_piece (struct wo_bytes *bytes, const struct wo_piece *piece);

/* A checksum of PIECE's object, which is never zero.  */
uint32_t wo_tag_of_piece (const struct wo_piece *piece);

/* Step over a piece.  Return null, or what is wrong with it.  */
const char *wo_get_piece (struct wo_reader *reader, struct wo_piece *piece);

#endif
