/* What starts a thread, and what fills a shared memory.  Each thread has an
   instance of the module, so the data cannot be copied by instantiation.  */

#include "link/maker.h"
#include "link/threads/threads.h"

#define ENTRY "wasi_thread_start"

/* Both take the address of a thread's variables, and fill them.  The second,
   which is wasm-ld's, also makes them the caller's.  */
#define FILL_LOCALS "__wasmopt_fill_thread_locals"
#define INIT_LOCALS "__wasm_init_tls"

/* Offsets in runtime/threads/thread.h's struct thread_start.  */
enum
{
  START_FLOOR = 0,
  START_ROOM = 4,
  START_LOCALS = 8
};

/* How far the filling of memory has come.  */
enum
{
  EMPTY,
  FILLING,
  FULL
};

static struct type *
taking_words (struct link *link, unsigned count)
{
  static const unsigned char words[] = { WASM_TYPE_I32, WASM_TYPE_I32 };
  return intern_type (link, (struct wo_reader){ words, words + count, false },
                      wo_read_text (""));
}

void
provide_thread_symbols (struct link *link)
{
  if (!link->twins && !link->options->shared_memory)
    return;
  symbol_named (link, WO_THREAD_BASE_NAME);
  static const char *const names[] = { FILL_LOCALS, INIT_LOCALS };
  for (size_t i = 0; i < ARRAY_SIZE (names); i++)
    {
      struct symbol *symbol = provide (link, names[i], WO_ENTITY_FUNCTION);
      if (symbol)
        symbol->chunk->shape.type = taking_words (link, 1);
    }
}

static void
set_from_start (struct maker *maker, struct symbol *global, uint32_t offset)
{
  wo_put_op (&maker->code, WASM_LOCAL_GET, 1);
  wo_put_access (&maker->code, WASM_I32_LOAD, offset);
  put_global (maker, WASM_GLOBAL_SET, global);
}

void
make_thread_entry (struct link *link)
{
  if (!link->has_threads)
    return;
  /* The first thread's stack needs no check.  */
  link->stack_floor = new_global (link, "__wasmopt_stack_floor", 0);
  link->stack_room = new_global (link, "__wasmopt_stack_room", UINT32_MAX);

  struct shape shape = { .type = taking_words (link, 2) };
  struct maker maker = start_function (link, ENTRY, shape.type, 0);
  set_from_start (&maker, find_symbol (link, WO_THREAD_BASE_NAME),
                  START_LOCALS);
  set_from_start (&maker, link->stack_floor, START_FLOOR);
  set_from_start (&maker, link->stack_room, START_ROOM);
  put_global (&maker, WASM_GLOBAL_GET, link->stack_floor);
  put_global (&maker, WASM_GLOBAL_GET, link->stack_room);
  wo_put_op (&maker.code, WASM_I32_ADD, 0);
  put_global (&maker, WASM_GLOBAL_SET, link->stack_pointer);
  put_locals (&maker.code, 2);
  put_call (&maker, symbol_named (link, RUN_THREAD), shape);
  struct symbol *entry = finish_function (&maker);
  mark_symbol (link, entry);
  mark_symbol (link, symbol_named (link, ON_OVERFLOW));
  WO_PUSH (link->exports, ((struct export){ ENTRY, entry, entry }));
}

/* Copy SECTION's segment to the address on the stack.  */

static void
put_copy (struct wo_bytes *code, const struct section *section)
{
  wo_put_i32 (code, 0);
  wo_put_i32 (code, (int32_t) section->stored_size);
  wo_put_op (code, WASM_MEMORY_INIT, section->index);
}

static void
make_filler (struct link *link, const char *name)
{
  struct symbol *symbol = find_symbol (link, name);
  if (!symbol || !symbol->is_provided || !symbol->is_live)
    return;
  struct maker maker = start_body (link, symbol->chunk, 0);
  FOR_EACH (section, link->sections)
    if (section->class == SECTION_THREAD)
      {
        wo_put_op (&maker.code, WASM_LOCAL_GET, 0);
        wo_put_i32 (&maker.code, 0);
        wo_put_i32 (&maker.code, (int32_t) section->size);
        wo_put_op (&maker.code, WASM_MEMORY_FILL, 0);
        if (!section->stored_size)
          continue;
        wo_put_op (&maker.code, WASM_LOCAL_GET, 0);
        put_copy (&maker.code, section);
      }
  if (matches (name, INIT_LOCALS))
    {
      struct symbol *base = find_symbol (link, WO_THREAD_BASE_NAME);
      mark_symbol (link, base);
      wo_put_op (&maker.code, WASM_LOCAL_GET, 0);
      put_global (&maker, WASM_GLOBAL_SET, base);
    }
  finish_function (&maker);
}

static void
put_on_word (struct wo_bytes *code, enum wasm_op op)
{
  wo_put_decoded (code, &(struct wasm_decoded){ op, .align_log2 = 2 });
}

/* The first instance fills the memory.  Any other that comes meanwhile spins,
   since a page's own thread may not wait.  */

static void
make_start_function (struct link *link, int32_t progress)
{
  struct maker maker
      = start_function (link, "__wasm_init_memory", empty_type (link), 0);
  struct wo_bytes *code = &maker.code;
  wo_put_i32 (code, progress);
  wo_put_i32 (code, EMPTY);
  wo_put_i32 (code, FILLING);
  put_on_word (code, WASM_I32_ATOMIC_RMW_CMPXCHG);
  wo_put_op (code, WASM_I32_EQZ, 0);
  wo_put_if (code);
  FOR_EACH (section, link->sections)
    if (section->stored_size)
      {
        wo_put_i32 (code, (int32_t) section->address);
        put_copy (code, section);
      }
  wo_put_i32 (code, progress);
  wo_put_i32 (code, FULL);
  put_on_word (code, WASM_I32_ATOMIC_STORE);
  wo_put_op (code, WASM_END, 0);

  wo_put_decoded (code,
                  &(struct wasm_decoded){ WASM_LOOP, .type = WASM_TYPE_NONE });
  wo_put_i32 (code, progress);
  put_on_word (code, WASM_I32_ATOMIC_LOAD);
  wo_put_i32 (code, FULL);
  wo_put_op (code, WASM_I32_NE, 0);
  wo_put_op (code, WASM_BR_IF, 0);
  wo_put_op (code, WASM_END, 0);
  mark_symbol (link, finish_function (&maker));
  link->start = maker.function;
}

void
make_initialisers (struct link *link, uint32_t progress)
{
  uint32_t segments = 0;
  for (enum section_class class = 0; class < SECTION_ZEROS; class ++)
    FOR_EACH (section, link->sections)
      if (section->class == class && section->stored_size)
        section->index = segments++;
  make_filler (link, FILL_LOCALS);
  make_filler (link, INIT_LOCALS);
  make_start_function (link, (int32_t) progress);
}
