/* What the compiler has noted of functions and calls, beyond their types.  The
   format is in wasm/format/call-notes.h.  */

#include "link/calls/calls.h"
#include "wasm/object/read-call-notes.h"

/* wasi-libc carries no notes.  */
static const char *const variadic_in_libc[]
    = { "printf",   "fprintf",   "sprintf",  "snprintf", "dprintf",
        "asprintf", "wprintf",   "fwprintf", "swprintf", "scanf",
        "fscanf",   "sscanf",    "wscanf",   "fwscanf",  "swscanf",
        "strfmon",  "strfmon_l", "open",     "openat",   "fcntl",
        "ioctl",    "err",       "errx",     "warn",     "warnx" };

int
compare_shapes (struct shape a, struct shape b)
{
  uint32_t left[] = { a.type->id, a.is_known, a.passing, a.result_size };
  uint32_t right[] = { b.type->id, b.is_known, b.passing, b.result_size };
  for (size_t i = 0; i < ARRAY_SIZE (left); i++)
    if (left[i] != right[i])
      return left[i] < right[i] ? -1 : 1;
  return 0;
}

static void
apply_note (struct chunk *function, const struct wo_noted_function *note,
            const struct wo_noted_call *calls)
{
  /* In a partial link, a weak function may have given way to one with notes of
     its own.  */
  if (!(note->passing & WO_NOTED_WEAK) || !function->shape.is_known)
    function->shape
        = (struct shape){ function->shape.type, note->passing & ~WO_NOTED_WEAK,
                          true, note->result_size };
  if (note->passing & WO_NOTED_WEAK)
    return;
  function->has_call_notes = true;
  uint32_t next = note->first_call, end = next + note->call_count;
  FOR_RELOCATIONS (relocation, function)
    {
      relocation->shape.is_known = true;
      relocation->shape.passing = note->passing & WO_NOTED_UNSURE;
      while (next < end && calls[next].offset <= relocation->offset)
        relocation->shape.passing = calls[next++].passing;
    }
}

/* Casts show only before any optimisation, so lto1 finds none, and those of
   the objects that it replaces count.  */

void
read_notes (struct link *link)
{
  struct wo_call_notes notes = { 0 };
  FOR_EACH (input, link->inputs)
    {
      if (!input->is_replaced && !is_included (link, input))
        continue;
      const char *fault = wo_read_call_notes (&input->object, &notes);
      if (fault)
        fatal ("%s %s", input->name, fault);
      for (unsigned i = 0; !input->is_replaced && i < notes.functions.count;
           i++)
        {
          const struct wo_noted_function *note = &notes.functions.items[i];
          struct chunk *function
              = input->chunks[WO_ENTITY_FUNCTION][note->index];
          if (function)
            apply_note (function, note, notes.calls.items);
        }
    }
  link->casts = notes.casts;
  for (size_t i = 0;
       !link->options->relocatable && i < ARRAY_SIZE (variadic_in_libc); i++)
    {
      struct chunk *function
          = function_of (find_symbol (link, variadic_in_libc[i]));
      if (function && is_from_system (function->input)
          && !function->shape.is_known)
        {
          function->shape.is_known = true;
          function->shape.passing = WO_NOTED_REST;
        }
    }
}

static bool
is_listed (const struct chunk *function)
{
  return function->shape.is_known && !function->comdat;
}

static void
put_function (struct link *link, struct chunk *notes, struct wo_bytes *out,
              struct chunk *function)
{
  struct relocation start = { .type = RELOCATE_FUNCTION_OFFSET,
                              .offset = out->size,
                              .symbol = symbol_of (link, function) };
  WO_PUSH (notes->relocations, start);
  wo_put_u32 (out, 0);
  wo_put_uleb (out, function->shape.passing
                        | (function->has_call_notes ? 0 : WO_NOTED_WEAK));
  wo_put_uleb (out, function->shape.result_size);
  unsigned count = 0;
  FOR_RELOCATIONS (call, function)
    count += call->shape.passing != 0;
  wo_put_uleb (out, count);
  FOR_RELOCATIONS (call, function)
    if (call->shape.passing)
      {
        wo_put_uleb (out, call->offset);
        wo_put_uleb (out, call->shape.passing);
      }
}

struct chunk *
describe_calls (struct link *link)
{
  struct chunk *notes
      = new_chunk (link, WO_ENTITY_SECTION, WO_CALL_NOTES_SECTION);
  struct wo_bytes part = { 0 }, all = { 0 };
  unsigned count = 0;
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    count += is_listed (function);
  wo_put_uleb (&part, count);
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    if (is_listed (function))
      put_function (link, notes, &part, function);
  wo_put_list (&part, &link->casts);

  wo_put_uleb (&all, WO_CALL_NOTES_VERSION);
  wo_put_sized (&all, &part);
  FOR_RELOCATIONS (start, notes)
    start->offset += all.size - part.size;
  wo_bytes_free (&part);
  notes->bytes = wo_read_bytes (&all);
  notes->size = all.size;
  return notes;
}
