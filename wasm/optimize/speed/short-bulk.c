/* Doing short copies and fills with loads and stores.  memory.copy and
   memory.fill call into the engine, which takes as long as copying a hundred
   bytes, and most copies are far shorter.  Each whose size is not a constant
   becomes a call of a function that is made here:

       if (size > 64) memory.copy
       else if (size >= 32) the first 32 bytes and the last 32
       else if (size >= 16) the first 16 and the last 16, and so on down to 1

   All the loads come first, since the two runs may overlap.  */

#include "wasm/optimize/speed/sites.h"
#include "wasm/optimize/speed/speed.h"

/* The most pieces at each end.  */
#define MOST_PIECES 2

enum
{
  TO,
  FROM, /* Or the byte.  */
  SIZE,
  PATTERN /* The byte, eight times.  */
};

struct helper
{
  struct wo_bytes code;
  bool fills;
  unsigned widest;
};

/* Push the address from which the offsets of one end of a run count.  */

static void
put_end (struct wo_bytes *code, uint32_t local, bool is_last, unsigned half)
{
  wo_put_op (code, WASM_LOCAL_GET, local);
  if (!is_last)
    return;
  wo_put_op (code, WASM_LOCAL_GET, SIZE);
  wo_put_op (code, WASM_I32_ADD, 0);
  wo_put_i32 (code, (int32_t) half);
  wo_put_op (code, WASM_I32_SUB, 0);
}

/* Do the first HALF bytes and the last.  The operands of all the stores wait
   on the stack, so that the highest is the first, and the only one to trap. */

static void
put_halves (struct helper *helper, unsigned half)
{
  struct wo_bytes *code = &helper->code;
  unsigned width = half < helper->widest ? half : helper->widest;
  enum wo_type type = width == 16 ? WO_V128 : WO_I64;
  for (unsigned at = 0; at < 2 * half; at += width)
    {
      put_end (code, TO, at >= half, half);
      if (helper->fills)
        {
          wo_put_op (code, WASM_LOCAL_GET, width == 16 ? FROM : PATTERN);
          if (width == 16)
            wo_put_op (code, WASM_I8X16_SPLAT, 0);
          continue;
        }
      put_end (code, FROM, at >= half, half);
      wo_put_access (code, wo_access_instruction (ACCESS_LOAD, type, width),
                     at % half);
    }
  for (unsigned end = 2 * half; end; end -= width)
    wo_put_access (code, wo_access_instruction (ACCESS_STORE, type, width),
                   (end - width) % half);
}

static void
put_size_test (struct wo_bytes *code, enum wasm_op test, unsigned size)
{
  wo_put_op (code, WASM_LOCAL_GET, SIZE);
  wo_put_i32 (code, (int32_t) size);
  wo_put_op (code, test, 0);
}

static void
put_pattern (struct wo_bytes *code)
{
  wo_put_op (code, WASM_LOCAL_GET, FROM);
  wo_put_i32 (code, UINT8_MAX);
  wo_put_op (code, WASM_I32_AND, 0);
  wo_put_op (code, WASM_I64_EXTEND_I32_U, 0);
  wo_put_decoded (code, &(struct wasm_decoded){
                            WASM_I64_CONST, .bits = { 0x0101010101010101 } });
  wo_put_op (code, WASM_I64_MUL, 0);
  wo_put_op (code, WASM_LOCAL_SET, PATTERN);
}

/* Choose among the halves from LEAST to GREATEST, by a binary search.  */

static void
put_search (struct helper *helper, unsigned least, unsigned greatest)
{
  if (least == greatest)
    {
      put_halves (helper, least);
      return;
    }
  unsigned middle
      = 1u << (__builtin_ctz (least) + __builtin_ctz (greatest) + 1) / 2;
  put_size_test (&helper->code, WASM_I32_GE_U, middle);
  wo_put_if (&helper->code);
  put_search (helper, middle, greatest);
  wo_put_op (&helper->code, WASM_ELSE, 0);
  put_search (helper, least, middle / 2);
  wo_put_op (&helper->code, WASM_END, 0);
}

static uint32_t
find_type (struct wasm_module *module)
{
  static const unsigned char params[]
      = { WASM_TYPE_I32, WASM_TYPE_I32, WASM_TYPE_I32 };
  return wo_find_type (module, (struct wasm_types){ params, sizeof params },
                       (struct wasm_types){ 0 });
}

static uint32_t
add_helper (struct wasm_module *module, bool fills)
{
  struct helper helper
      = { .fills = fills,
          .widest = module->features & WASM_USES_SIMD ? 16 : 8 };
  struct wo_bytes *code = &helper.code;
  wo_put_locals (code, (const unsigned char[]){ WASM_TYPE_I64 }, fills);

  /* A size of zero is left to the instruction too, which checks the bounds. */
  unsigned greatest = MOST_PIECES * helper.widest;
  wo_put_op (code, WASM_LOCAL_GET, SIZE);
  wo_put_i32 (code, 1);
  wo_put_op (code, WASM_I32_SUB, 0);
  wo_put_i32 (code, (int32_t) (2 * greatest));
  wo_put_op (code, WASM_I32_GE_U, 0);
  wo_put_if (code);
  for (uint32_t local = TO; local <= SIZE; local++)
    wo_put_op (code, WASM_LOCAL_GET, local);
  wo_put_op (code, fills ? WASM_MEMORY_FILL : WASM_MEMORY_COPY, 0);
  wo_put_op (code, WASM_RETURN, 0);
  wo_put_op (code, WASM_END, 0);
  if (fills)
    put_pattern (code);
  put_search (&helper, 1, greatest);
  wo_put_op (code, WASM_END, 0);

  return wo_add_helper (module, find_type (module), code,
                        fills ? "__wasmopt_bulk_fill" : "__wasmopt_bulk_copy");
}

void
wo_shorten_bulk_memory (struct wasm_module *module)
{
  uint32_t count = module->functions.count;
  uint32_t helpers[2] = { WASM_NO_INDEX, WASM_NO_INDEX };
  for (uint32_t i = module->imported[WASM_KIND_FUNCTION]; i < count; i++)
    {
      struct wasm_decoder decoder = wo_open_body (module, i, NULL);
      const unsigned char *copied = module->functions.items[i].body.data;
      struct wo_bytes out = { 0 };
      enum wasm_op last = WASM_NOP;
      for (struct wasm_decoded next; wo_decode (&decoder, &next);
           last = next.op)
        if ((next.op == WASM_MEMORY_COPY || next.op == WASM_MEMORY_FILL)
            && last != WASM_I32_CONST)
          {
            bool fills = next.op == WASM_MEMORY_FILL;
            if (helpers[fills] == WASM_NO_INDEX)
              helpers[fills] = add_helper (module, fills);
            wo_put_bytes (&out, copied, next.start - copied);
            wo_put_op (&out, WASM_CALL, helpers[fills]);
            copied = decoder.in.next;
          }
      if (!out.size)
        continue;
      wo_put_bytes (&out, copied, decoder.in.end - copied);
      if (out.size <= WASM_LARGEST_BODY)
        module->functions.items[i].body = wo_keep_bytes (module, &out);
      wo_bytes_free (&out);
    }
}
