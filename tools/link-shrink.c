/* Removing the padding that objects leave in their code for the linker.

   wasm-ld can do this itself, but not while it emits relocations.  Code
   moves, so relocations and DWARF are void afterwards.  */

#include "tools/link-module.h"

static void
put_short_field (struct wo_bytes *body, const struct section *code,
                 const struct relocation *relocation)
{
  uint32_t value = get_field (code, relocation);
  bool is_block_type = relocation->type == RELOCATION_TYPE_INDEX_LEB
                       && !is_indirect_call (code, relocation);
  if (is_signed_field (relocation) || is_block_type)
    wo_put_sleb (body, (int32_t) value);
  else
    wo_put_uleb (body, value);
}

/* Copy OLD, a function's body in CODE, to BODY.  NEXT is the index of the
   first relocation not yet used; return its new value.  */
static size_t
shrink_body (struct wo_bytes *body, struct wo_reader old,
             const struct section *code, size_t next)
{
  for (; next < code->relocation_count; next++)
    {
      const struct relocation *relocation = &code->relocations[next];
      const unsigned char *field = code->contents.data + relocation->offset;
      if (field >= old.end)
        break;
      if (relocation->type == RELOCATION_GONE)
        continue;
      struct wo_reader before = wo_get_bytes (&old, field - old.next);
      wo_put_rest (body, &before);
      put_short_field (body, code, relocation);
      wo_get_bytes (&old, WO_PADDED_LEB_SIZE);
    }
  expect (!old.failed, "order of the relocations");
  wo_put_rest (body, &old);
  return next;
}

void
shrink_code (struct module *module)
{
  struct section *code = find_section (module, WO_SECTION_CODE);
  if (!code)
    return;

  struct wo_reader reader = read_at (code, 0);
  struct wo_bytes contents = { 0 }, body = { 0 };
  size_t count = wo_get_count (&reader), next = 0;
  wo_put_uleb (&contents, count);
  for (size_t i = 0; i < count; i++)
    {
      body.size = 0;
      next = shrink_body (&body, wo_get_sized (&reader), code, next);
      wo_put_sized (&contents, &body);
    }
  wo_bytes_free (&body);
  replace_contents (code, contents, &reader);
  code->relocation_count = 0;
}
