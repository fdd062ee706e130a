/* Changing bytes in sections that refer to each other by offset.  A patch may
   differ in length from what it replaces; the offsets are then put right.
   Reads are of the old bytes, so making the same change twice does no harm. */

#ifndef WASMOPT_WASM_PATCHES_H
#define WASMOPT_WASM_PATCHES_H

#include "wasm/optimize/edit.h"

struct wasm_patch
{
  uint32_t start, end; /* Of the old bytes.  */
  unsigned char bytes[12], size;
  uint32_t new_end;
};

/* Four bytes at AT, which hold an offset into TARGET that counts from BASE. */
struct wasm_offset_field
{
  uint32_t at, base;
  const struct wasm_patched *target;
};

struct wasm_patched
{
  struct wasm_span old;
  WO_VEC (struct wasm_patch) patches;
  WO_VEC (struct wasm_offset_field) fields;
};

/* Replace the bytes of SECTION from START up to END with BYTES, which are
   freed.  Patches must be equal or apart.  */
void wo_patch (struct wasm_patched *section, const unsigned char *start,
               const unsigned char *end, struct wo_bytes *bytes);

/* Read an offset field of SECTION from IN, and return its old value.  */
uint32_t wo_get_offset (struct wasm_patched *section, struct wo_reader *in,
                        const struct wasm_patched *target, uint32_t base);

/* Call this for each section, and then the next.  */
void wo_order_patches (struct wasm_patched *section);
/* Append SECTION's new contents to OUT, which is empty.  */
void wo_apply_patches (const struct wasm_patched *section,
                       struct wo_bytes *out);

#endif
