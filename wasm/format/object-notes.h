/* What an object tells the link step about itself as a whole, in two custom
   sections.  Each starts alike:

     head    = version:uleb  seal:u32
     formats = head  uses:uleb
     lto     = head  release:name  compiler:name  vector (option:name)
               vector (name  vector (byte))

   The seal is a checksum of the object's code and data.  A partial link joins
   them with others', which the note does not describe, and so breaks it.  A
   note of another version or with a broken seal counts as absent, and the link
   step does without it.

   The last vector holds the sections that lto1 reads.  Their names lack the
   random number that GCC ends them with, so that builds can be repeated.  */

#ifndef WASMOPT_WASM_OBJECT_NOTES_H
#define WASMOPT_WASM_OBJECT_NOTES_H

#include "support/bytes.h"

#define WO_FORMATS_SECTION "wasmopt.formats"
#define WO_LTO_SECTION "wasmopt.lto"
#define WO_OBJECT_NOTES_VERSION 1

/* How an object uses libc, above all its conversions between numbers and text.
 */
enum wo_format_use
{
  WO_PRINTS_FLOATS = 1,
  WO_SCANS_FLOATS = 2,
  /* It was compiled for speed, with SIMD128 allowed.  */
  WO_WANTS_SIMD_STRINGS = 16,
  WO_PRINTS_RARITIES = 32, /* Wide text, %m, or numbered arguments.  */
  WO_SCANS_RARITIES = 64,  /* Text that is wide, or is to be allocated.  */
  /* Without this, its formats may ask for more than the note says.  */
  WO_LISTS_ALL_USES = 128
};

/* A function of libc that takes a format.  */
struct wo_converter
{
  const char *name;
  int format;    /* The index of its narrow format, or -1.  */
  unsigned uses; /* All that a format can ask of it.  */
};

/* The one called NAME, or null.  */
const struct wo_converter *wo_find_converter (const char *name);

/* The uses that FORMAT asks of CONVERTER.  */
unsigned wo_uses_of_format (const struct wo_converter *converter,
                            const char *format);

/* This does not touch the bytes of .bss, which may be holes in a file.  */
uint32_t wo_seal_of (struct wo_reader object);

/* Append to OUT the section NAME, with a head and then BODY.  */
void wo_put_note (struct wo_bytes *out, const char *name, uint32_t seal,
                  const struct wo_bytes *body);

/* Step over the head of NOTE, and return whether the rest can be used.  */
bool wo_open_note (struct wo_reader *note, uint32_t seal);

#endif
