/* Places in memory, and moving values to and from them.  */

#ifndef WO_READ_MEMORY_H
#define WO_READ_MEMORY_H

#include "gimple-bridge/read/emitter.h"

namespace wasmopt
{

/* Where a reference to memory leads: BASE + INDEX + OFFSET bytes + BIT.  */
struct place
{
  wo_value *base, *index;
  HOST_WIDE_INT offset;
  unsigned bit;
  bool index_may_be_negative;
  /* BASE is a pointer that the program has, not a part of a sum.  */
  bool base_is_object;
  /* For a bit-field, its width, and the bytes around it that may be
     rewritten, counted from OFFSET.  */
  unsigned bit_count;
  HOST_WIDE_INT window_start, window_size;
  unsigned align;
  bool is_volatile, big_endian;
  int alias_set;
  unsigned short restrict_clique, restrict_base;
};

/* OFFSET as the addresses of MODULE wrap it.  */

inline HOST_WIDE_INT
wrapped (const wo_module *module, unsigned HOST_WIDE_INT offset)
{
  return sext_hwi (offset, 8 * wo_type_size (module->pointer_type));
}

place place_at (wo_value *address, unsigned align);
wo_value *address_of (emitter &out, const place &spot,
                      HOST_WIDE_INT offset = 0);
wo_value *load_bytes (emitter &out, const place &spot, HOST_WIDE_INT offset,
                      unsigned size, wo_type type);
parts load (emitter &out, const place &spot, tree type);
void store (emitter &out, const place &spot, tree type, parts value);
wo_value *spill (emitter &out, parts value, tree type);
wo_value *load_volatile (emitter &out, wo_value *address, tree type);
void store_volatile (emitter &out, wo_value *address, tree type,
                     wo_value *value);

} // namespace wasmopt

#endif
