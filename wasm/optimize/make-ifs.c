/* Turning a block that starts by branching to its own end into an if.  clang
   writes every conditional so, and thus all of libc's.

       block  TEST  br_if 0  ...  end      TEST  i32.eqz  if  ...  end  */

#include "wasm/optimize/edit.h"

/* The bytes of "block" with the type of no result.  */
#define OPENING_SIZE 2

/* A block that so far holds only code with no branch and no call.  */
struct candidate
{
  bool exists;
  size_t start;    /* Of the block, in the output.  */
  unsigned height; /* Of its own stack.  */
};

static void
follow (struct candidate *block, enum wasm_op op)
{
  const struct wasm_typing *typing = wo_typing_of (op);
  if (typing && op != WASM_NOP)
    block->height += (typing->result != WO_VOID) - typing->operand_count;
  else if (op == WASM_LOCAL_GET || op == WASM_GLOBAL_GET)
    block->height++;
  else if (op == WASM_LOCAL_SET || op == WASM_GLOBAL_SET)
    block->height--;
  else if (op != WASM_LOCAL_TEE)
    block->exists = false;
}

/* OUT ends with a condition, whose last instruction is LAST.  */

static void
negate (struct wo_bytes *out, enum wasm_op last)
{
  enum wasm_op inverse = wo_inverse_instruction (last);
  /* Those that can be taken back are of one byte.  */
  if (last == WASM_I32_EQZ || inverse != WASM_OP_COUNT)
    out->size--;
  if (last != WASM_I32_EQZ)
    wo_put_op (out, inverse != WASM_OP_COUNT ? inverse : WASM_I32_EQZ, 0);
}

void
wo_make_ifs (struct wasm_module *module, uint32_t function)
{
  struct wasm_span *body = &module->functions.items[function].body;
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wo_bytes out = { 0 };
  wo_put_bytes (&out, body->data, decoder.in.next - body->data);
  struct candidate block = { .exists = false };
  enum wasm_op last = WASM_NOP;
  for (struct wasm_decoded next; wo_decode (&decoder, &next); last = next.op)
    if (block.exists && block.height == 1 && next.op == WASM_BR_IF
        && next.index == 0)
      {
        out.size -= OPENING_SIZE;
        memmove (out.data + block.start, out.data + block.start + OPENING_SIZE,
                 out.size - block.start);
        negate (&out, last);
        wo_put_if (&out);
        block.exists = false;
      }
    else
      {
        follow (&block, next.op);
        if (next.op == WASM_BLOCK && next.type == WASM_TYPE_NONE)
          block = (struct candidate){ true, out.size, 0 };
        wo_put_decoded (&out, &next);
      }
  *body = wo_keep_bytes (module, &out);
}
