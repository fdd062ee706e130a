/* What runs before and after main: the list of constructors, and the wrappers
   that call it.  */

#include "link/maker.h"

/* runtime/c++/uncaught.cc has a function that calls a placeholder, and
   terminates if that throws.  Only a program that can throw keeps it.  */
#define GUARD "__wasmopt_guarded_entry"
#define PLACEHOLDER "__wasmopt_unguarded_entry"

enum
{
  EARLIEST_PRIORITY = -1,
  DEFAULT_PRIORITY = 65535,
  DESTRUCTOR_SIZE = 12 /* As runtime/rt/destructors.c has it.  */
};

static void
add_constructor (struct input *input, int64_t priority,
                 struct symbol *function)
{
  WO_PUSH (input->constructors, ((struct constructor){ priority, function }));
}

static struct symbol *
new_zeros (struct link *link, const char *name, uint32_t size,
           uint32_t alignment)
{
  struct chunk *space = new_chunk (link, WO_ENTITY_DATA, name);
  space->is_zero = true;
  space->size = size;
  space->alignment = alignment;
  add_to_section (link, space, ".bss", SECTION_ZEROS);
  return symbol_of (link, space);
}

/* A function that adds DESTRUCTOR to the runtime's list.  */

static struct symbol *
make_registrar (struct link *link, struct symbol *destructor,
                uint32_t priority)
{
  static const unsigned char words[]
      = { WASM_TYPE_I32, WASM_TYPE_I32, WASM_TYPE_I32 };
  struct symbol *space = new_zeros (link, ".bss.destructor", DESTRUCTOR_SIZE,
                                    sizeof (uint32_t));
  struct maker maker
      = start_function (link, concat (destructor->name, ".register", NULL),
                        empty_type (link), 0);
  put_reference (&maker, WASM_I32_CONST, RELOCATE_ADDRESS_SLEB, space);
  put_reference (&maker, WASM_I32_CONST, RELOCATE_TABLE_INDEX_SLEB,
                 destructor);
  wo_put_i32 (&maker.code, (int32_t) priority);
  struct type *type = intern_type (
      link, (struct wo_reader){ words, words + sizeof words, false },
      wo_read_text (""));
  struct symbol *adder = symbol_named (link, ADD_DESTRUCTOR);
  want_symbol (link, adder, NULL);
  put_call (&maker, adder, (struct shape){ .type = type });
  return finish_function (&maker);
}

/* Add the pointers in TABLE, if it is one of ELF's lists.  Compilers turn
   those in .init_array and .fini_array into constructors themselves.  */

static void
add_listed (struct link *link, struct input *input, const struct chunk *table,
            bool is_reversed)
{
  if (!table || !table->relocations.count
      || table->section->class != SECTION_NAMED
      || !matches (table->name, is_reversed ? ".ctors .ctors.* .dtors .dtors.*"
                                            : ".preinit_array"))
    return;
  const char *suffix = strchr (table->name + 1, '.');
  uint32_t priority
      = DEFAULT_PRIORITY - (suffix ? strtoul (suffix + 1, NULL, 10) : 0);
  unsigned count = table->relocations.count;
  for (unsigned i = 0; i < count; i++)
    {
      const struct relocation *pointer
          = &table->relocations.items[is_reversed ? count - 1 - i : i];
      if (!wo_relocations[pointer->type].is_pointer)
        continue;
      if (after_prefix (table->name, ".dtors"))
        add_constructor (input, 0,
                         make_registrar (link, pointer->symbol, priority));
      else
        add_constructor (input,
                         is_reversed ? (int64_t) priority : EARLIEST_PRIORITY,
                         pointer->symbol);
    }
}

void
list_constructors (struct link *link, struct input *input)
{
  const struct wo_read_object *object = &input->object;
  unsigned count = object->entities[WO_ENTITY_DATA].count;
  for (unsigned i = 0; i < count && !link->options->relocatable; i++)
    {
      add_listed (link, input, input->chunks[WO_ENTITY_DATA][i], false);
      add_listed (link, input, input->chunks[WO_ENTITY_DATA][count - 1 - i],
                  true);
    }
  /* Those that lto1 compiled go back to their objects' places.  */
  struct wo_reader origins = note_of (input, WO_ORIGINS_SECTION);
  for (unsigned i = 0; i < object->constructors.count; i++)
    {
      uint64_t origin = wo_get_uleb (&origins);
      bool is_moved = origin < link->inputs.count
                      && link->inputs.items[origin]->is_replaced;
      struct wo_read_constructor entry = object->constructors.items[i];
      const struct wo_read_symbol *own = &object->symbols.items[entry.symbol];
      /* One in a group that was discarded goes with it.  */
      if (own->flags & WO_LINK_UNDEFINED
          || input->chunks[WO_ENTITY_FUNCTION][own->index])
        add_constructor (is_moved ? link->inputs.items[origin] : input,
                         entry.priority, input->symbols[entry.symbol]);
    }
  if (input->soname && function_of (find_symbol (link, END_LIBRARY)))
    add_constructor (input, INT64_MAX, find_symbol (link, END_LIBRARY));
}

/* Natively the system's libraries start first, and then each shared library
   after those that it needs.  Priorities count only within one of those.  */

struct turn
{
  struct constructor constructor;
  unsigned round, position;
};

struct schedule
{
  WO_VEC (struct turn) turns;
  unsigned next_round;
};

enum
{
  ROUND_OF_SYSTEM,
  ROUND_OF_EARLIEST,
  ROUND_OF_LIBRARIES
};

static void
add_turns (struct schedule *schedule, const struct input *input,
           unsigned round)
{
  for (unsigned i = 0; input->is_live && i < input->constructors.count; i++)
    {
      struct turn turn
          = { input->constructors.items[i], round, schedule->turns.count };
      if (turn.constructor.priority == EARLIEST_PRIORITY)
        turn.round = ROUND_OF_EARLIEST;
      WO_PUSH (schedule->turns, turn);
    }
}

static void
add_library (struct schedule *schedule, struct input *library)
{
  if (library->is_ordered)
    return;
  library->is_ordered = true;
  for (unsigned i = library->needed.count; i-- > 0;)
    add_library (schedule, library->needed.items[i]);
  add_turns (schedule, library, schedule->next_round++);
}

static int
compare_turns (const void *first, const void *second)
{
  const struct turn *a = first, *b = second;
  if (a->round != b->round)
    return a->round < b->round ? -1 : 1;
  if (a->constructor.priority != b->constructor.priority)
    return a->constructor.priority < b->constructor.priority ? -1 : 1;
  return a->position < b->position ? -1 : 1;
}

/* Return early if this has run before.  Threads share the flag.  */

static void
put_once (struct maker *maker)
{
  struct symbol *flag = new_zeros (maker->link, ".bss.constructed", 1, 1);
  mark_symbol (maker->link, flag);
  put_reference (maker, WASM_I32_CONST, RELOCATE_ADDRESS_SLEB, flag);
  wo_put_access (&maker->code, WASM_I32_LOAD8_U, 0);
  wo_put_op (&maker->code, WASM_BR_IF, 0);
  put_reference (maker, WASM_I32_CONST, RELOCATE_ADDRESS_SLEB, flag);
  wo_put_i32 (&maker->code, 1);
  wo_put_access (&maker->code, WASM_I32_STORE8, 0);
}

/* Return whether there are any.  */

static bool
make_constructors_body (struct link *link, bool may_be_called_again)
{
  struct schedule schedule = { .next_round = ROUND_OF_LIBRARIES };
  for (unsigned i = link->inputs.count; i-- > 0;)
    if (link->inputs.items[i]->soname)
      add_library (&schedule, link->inputs.items[i]);
  FOR_EACH (input, link->inputs)
    if (!input->soname)
      add_turns (&schedule, input,
                 is_from_system (input) ? ROUND_OF_SYSTEM
                                        : schedule.next_round);
  unsigned count = schedule.turns.count;
  if (count)
    qsort (schedule.turns.items, count, sizeof (struct turn), compare_turns);

  struct maker maker = start_body (link, link->run_constructors->chunk, 0);
  if (count && may_be_called_again)
    put_once (&maker);
  for (unsigned i = 0; i < count; i++)
    put_call (&maker, schedule.turns.items[i].constructor.function,
              (struct shape){ .type = empty_type (link) });
  finish_function (&maker);
  WO_FREE (schedule.turns);
  return count;
}

/* A function that calls FUNCTION between the two others, which may be null. */

static struct symbol *
make_wrapper (struct link *link, struct symbol *before,
              struct symbol *function, struct symbol *after)
{
  struct shape plain = { .type = empty_type (link) };
  struct shape shape = { .type = function->chunk->shape.type };
  struct maker maker = start_function (
      link, concat (function->name, ".command_export", NULL), shape.type, 0);
  if (before)
    put_call (&maker, before, plain);
  put_locals (&maker.code, wo_remaining (&shape.type->parameters));
  put_call (&maker, function, shape);
  if (after)
    put_call (&maker, after, plain);
  struct symbol *wrapper = finish_function (&maker);
  mark_symbol (link, wrapper);
  return wrapper;
}

/* Put ENTRY in the placeholder's stead, and export the guard.  */

static void
guard_entry (struct link *link, struct export *entry)
{
  struct symbol *guard = find_symbol (link, GUARD);
  struct symbol *placeholder = find_symbol (link, PLACEHOLDER);
  if (!function_of (guard) || !function_of (placeholder))
    return;
  if (guard->threaded)
    {
      guard = guard->threaded;
      mark_symbol (link, guard);
    }
  if (guard->is_live
      && entry->symbol->chunk->shape.type == guard->chunk->shape.type)
    {
      placeholder->chunk = entry->symbol->chunk;
      entry->symbol = guard;
    }
}

/* Whether the host may call EXPORT in place of the entry.  */

static bool
is_other_function (const struct link *link, const struct export *export)
{
  return function_of (export->symbol) && !is_entry (link, export)
         && !matches (export->symbol->name, "wasi_thread_start __wasm*");
}

static struct symbol *
defined_function (const struct link *link, const char *name)
{
  struct symbol *symbol = find_symbol (link, name);
  return function_of (symbol) ? symbol : NULL;
}

/* Unless the program or its host runs the constructors, the first export to be
   called does.  Only the entry runs what follows main.  The others just flush
   the streams, since their host may make no other call.  */

void
make_start_up (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->relocatable)
    return;
  struct symbol *before = link->run_constructors;
  const struct input *caller = before->mentioner;
  bool wraps_entry = !caller && !before->is_root;
  /* A newer libc's _start runs them itself, but nothing else does.  */
  bool wraps_others
      = !before->is_root && !options->export_all
        && (!caller || matches (lbasename (caller->path), "crt1-command.o"));
  struct symbol *finish
      = options->entry ? defined_function (link, RUN_DESTRUCTORS) : NULL;
  struct symbol *flush = finish && is_live (find_symbol (link, "__towrite"))
                             ? defined_function (link, FLUSH_STREAMS)
                             : NULL;
  bool has_others = false;
  for (unsigned i = 0; i < link->exports.count; i++)
    has_others |= is_other_function (link, &link->exports.items[i]);
  if (!make_constructors_body (link, has_others))
    before = NULL;

  for (unsigned i = 0; i < link->exports.count; i++)
    {
      struct export *export = &link->exports.items[i];
      if (wraps_others && (before || flush)
          && is_other_function (link, export))
        export->symbol = make_wrapper (link, before, export->symbol, flush);
      if (!function_of (export->symbol) || !is_entry (link, export))
        continue;
      if (wraps_entry && (before || finish))
        export->symbol = make_wrapper (link, before, export->symbol, finish);
      guard_entry (link, export);
    }
}

void
clear_at_start (struct link *link, uint32_t address, uint32_t size)
{
  struct maker maker
      = start_function (link, "__wasm_init_memory", empty_type (link), 0);
  wo_put_i32 (&maker.code, (int32_t) address);
  wo_put_i32 (&maker.code, 0);
  wo_put_i32 (&maker.code, (int32_t) size);
  wo_put_op (&maker.code, WASM_MEMORY_FILL, 0);
  mark_symbol (link, finish_function (&maker));
  link->start = maker.function;
}
