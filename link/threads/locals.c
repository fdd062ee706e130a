/* Thread-local variables.  Objects reach one as

     global.get __tls_base;  i32.const OFFSET;  i32.add

   A plain program needs only the constant.  In a threaded one, it is libc's
   code that must change, which was compiled to use a fixed address.  */

#include "graph/wasm-ops.h"
#include "link/maker.h"
#include "link/threads/threads.h"

/* runtime/rt/runtime-lock.h has these, which only threads need.  */
#define LOCKS "__wasmopt_lock_runtime __wasmopt_unlock_runtime"

/* The bytes of an instruction that is a code and a relocation.  */
#define REFERENCE_SIZE (1 + WO_PADDED_LEB_SIZE)

static bool
is_thread_local (const struct symbol *symbol)
{
  return symbol && symbol->kind == WO_ENTITY_DATA && symbol->chunk
         && symbol->chunk->section->class == SECTION_THREAD;
}

static void
move_chunk (struct link *link, struct chunk *chunk, const char *name,
            enum section_class class)
{
  struct chunks *old = &chunk->section->chunks;
  unsigned at = old->count - 1;
  while (old->items[at] != chunk)
    at--;
  memmove (old->items + at, old->items + at + 1,
           (--old->count - at) * sizeof (struct chunk *));
  add_to_section (link, chunk, name, class);
}

/* Plain programs.  */

/* A body on its way to being shorter.  */
struct cutter
{
  struct chunk *function;
  struct wo_bytes code;
  uint32_t done;     /* Of the old bytes.  */
  bool keeps_places; /* For DWARF's sake, what is cut leaves nops.  */
};

static void
cut (struct cutter *cutter, uint32_t start, uint32_t size)
{
  wo_put_bytes (&cutter->code, cutter->function->bytes.next + cutter->done,
                start - cutter->done);
  cutter->done = start + size;
  while (cutter->keeps_places && size--)
    wo_put_op (&cutter->code, WASM_NOP, 0);
}

/* Whether RELOCATION and the next are those of a thread-local's address.  */

static bool
starts_address (const struct chunk *function,
                const struct relocation *relocation)
{
  uint32_t end = relocation->offset + REFERENCE_SIZE + WO_PADDED_LEB_SIZE;
  return relocation != &WO_LAST (function->relocations)
         && relocation[1].type == RELOCATE_ADDRESS_IN_THREAD
         && relocation[1].offset == relocation->offset + REFERENCE_SIZE
         && instruction_at (function, relocation) == WASM_GLOBAL_GET
         && instruction_at (function, relocation + 1) == WASM_I32_CONST
         && end < function->size
         && function->bytes.next[end] == wasm_ops[WASM_I32_ADD].code;
}

/* Return whether FUNCTION still uses BASE.  */

static bool
simplify (struct link *link, struct chunk *function, const struct symbol *base)
{
  struct cutter cutter
      = { function, .keeps_places = link->options->keep_debug };
  bool uses_base = false, is_address = false;
  unsigned kept = 0;
  FOR_RELOCATIONS (relocation, function)
    {
      struct relocation moved = *relocation;
      bool is_base = base && moved.symbol == base;
      if ((is_base && (is_address = starts_address (function, relocation)))
          || (moved.symbol && moved.symbol->is_idle
              && instruction_at (function, relocation) == WASM_CALL))
        {
          cut (&cutter, moved.offset - 1, REFERENCE_SIZE);
          continue;
        }
      uses_base |= is_base;
      moved.offset -= cutter.done - cutter.code.size;
      if (is_address)
        {
          moved.type = RELOCATE_ADDRESS_SLEB;
          cut (&cutter, relocation->offset + WO_PADDED_LEB_SIZE, 1);
          is_address = false;
        }
      function->relocations.items[kept++] = moved;
    }
  function->relocations.count = kept;
  if (cutter.done)
    {
      cut (&cutter, function->size, 0);
      function->bytes = wo_read_bytes (&cutter.code);
      function->size = cutter.code.size;
    }
  return uses_base;
}

static void
drop (struct symbol *symbol)
{
  if (symbol && symbol->chunk && !symbol->is_root && !symbol->export_name)
    symbol->is_live = symbol->chunk->is_live = false;
}

static void
lower_for_one_thread (struct link *link)
{
  char **locks = buildargv (LOCKS);
  for (char **name = locks; *name; name++)
    {
      struct symbol *lock = symbol_named (link, *name);
      lock->is_idle = is_from_system (lock->definer);
      if (lock->is_idle)
        drop (lock);
    }
  freeargv (locks);

  struct symbol *base = find_symbol (link, WO_THREAD_BASE_NAME);
  if (base && !base->is_provided)
    base = NULL;
  bool uses_base = false;
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    if (function->is_live)
      uses_base |= simplify (link, function, base);
  if (!uses_base)
    drop (base);

  FOR_EACH (section, link->sections)
    if (section->class == SECTION_THREAD)
      {
        FOR_EACH (chunk, section->chunks)
          add_to_section (link, chunk, chunk->is_zero ? ".bss" : ".data",
                          chunk->is_zero ? SECTION_ZEROS : SECTION_DATA);
        WO_FREE (section->chunks);
      }
}

/* Threaded programs.  */

/* A variable of libc's becomes thread-local if any object declares it so.  */

static void
adopt (struct link *link, const struct chunk *user, struct symbol *variable)
{
  if (variable->kind != WO_ENTITY_DATA || !variable->chunk
      || is_thread_local (variable))
    return;
  if (is_from_system (variable->definer))
    move_chunk (link, variable->chunk, ".tdata", SECTION_THREAD);
  else
    link_error (link, "%s is thread-local in %s, but not in %s",
                shown_name (link, variable->name), origin_of (user),
                origin_of (variable->chunk));
}

/* A function that does OP at the running thread's copy of TARGET.  */
struct accessor
{
  enum wasm_op op;
  struct relocation target;
  struct symbol *function;
};

struct accessors
{
  struct accessor *items;
  unsigned count, capacity;
};

static struct type *
type_of_op (struct link *link, enum wasm_op op)
{
  struct wo_bytes parameters = { 0 }, results = { 0 };
  const struct wasm_typing *typing = wo_typing_of (op);
  for (unsigned i = 0; i < typing->operand_count; i++)
    wo_put_byte (&parameters, wo_type_code (typing->operands[i]));
  if (typing->result != WO_VOID)
    wo_put_byte (&results, wo_type_code (typing->result));
  return intern_type (
      link, parameters.size ? wo_read_bytes (&parameters) : wo_read_text (""),
      results.size ? wo_read_bytes (&results) : wo_read_text (""));
}

static struct symbol *
make_accessor (struct link *link, enum wasm_op op, struct relocation target)
{
  struct maker maker = start_function (
      link, concat (target.symbol->name, ".", wasm_ops[op].text, NULL),
      type_of_op (link, op), 0);
  put_reference (&maker, WASM_GLOBAL_GET, RELOCATE_GLOBAL_INDEX,
                 find_symbol (link, WO_THREAD_BASE_NAME));
  put_reference (&maker, WASM_I32_CONST, RELOCATE_ADDRESS_IN_THREAD,
                 target.symbol);
  WO_LAST (maker.function->relocations).addend = target.addend;
  wo_put_op (&maker.code, WASM_I32_ADD, 0);
  if (op != WASM_I32_CONST)
    {
      wo_put_op (&maker.code, WASM_LOCAL_GET, 0);
      wo_put_op (&maker.code, WASM_I32_ADD, 0);
      if (wasm_ops[op].access == ACCESS_STORE)
        wo_put_op (&maker.code, WASM_LOCAL_GET, 1);
      wo_put_access (&maker.code, op, 0);
    }
  struct symbol *function = finish_function (&maker);
  mark_symbol (link, function);
  return function;
}

static struct symbol *
accessor_for (struct link *link, struct accessors *known, enum wasm_op op,
              struct relocation target)
{
  for (unsigned i = 0; i < known->count; i++)
    if (known->items[i].op == op
        && known->items[i].target.symbol == target.symbol
        && known->items[i].target.addend == target.addend)
      return known->items[i].function;
  WO_PUSH (*known, ((struct accessor){ op, target,
                                       make_accessor (link, op, target) }));
  return WO_LAST (*known).function;
}

/* The constant, load or store that has RELOCATION, if its code is one byte;
   or else WASM_OP_COUNT.  */

static enum wasm_op
user_of (const struct chunk *function, const struct relocation *relocation)
{
  if (relocation->type == RELOCATE_ADDRESS_SLEB)
    return instruction_at (function, relocation) == WASM_I32_CONST
               ? WASM_I32_CONST
               : WASM_OP_COUNT;
  if (relocation->offset < 3)
    return WASM_OP_COUNT;
  const unsigned char *code = function->bytes.next + relocation->offset - 2;
  enum wasm_op op = wo_op_with_code (*code);
  return op != WASM_OP_COUNT && wasm_ops[op].access
                 && code[-1] != wasm_ops[WASM_ATOMIC_FENCE].code >> 8
             ? op
             : WASM_OP_COUNT;
}

/* Turn the instruction with RELOCATION into a call of the same length.  */

static void
call_accessor (struct link *link, struct accessors *known,
               struct chunk *function, struct relocation *relocation)
{
  enum wasm_op op = user_of (function, relocation);
  if (op == WASM_OP_COUNT)
    {
      link_error (link, "%s is thread-local, but %s takes it to be ordinary",
                  shown_name (link, relocation->symbol->name),
                  origin_of (function));
      return;
    }
  unsigned char *code = own_bytes (link, function) + relocation->offset;
  code[-1] = wasm_ops[WASM_CALL].code;
  if (op != WASM_I32_CONST)
    code[-2] = wasm_ops[WASM_NOP].code;
  *relocation
      = (struct relocation){ RELOCATE_FUNCTION_INDEX, relocation->offset,
                             .symbol
                             = accessor_for (link, known, op, *relocation) };
}

static void
keep_apart (struct link *link)
{
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    FOR_RELOCATIONS (relocation, function)
      if (function->is_live && relocation->type == RELOCATE_ADDRESS_IN_THREAD)
        adopt (link, function, relocation->symbol);

  struct accessors known = { 0 };
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    FOR_RELOCATIONS (relocation, function)
      if (function->is_live && is_thread_local (relocation->symbol)
          && (relocation->type == RELOCATE_ADDRESS_LEB
              || relocation->type == RELOCATE_ADDRESS_SLEB))
        call_accessor (link, &known, function, relocation);
  WO_FREE (known);
}

void
settle_thread_locals (struct link *link)
{
  if (link->shares_memory)
    keep_apart (link);
  else if (!link->options->relocatable)
    lower_for_one_thread (link);
}
