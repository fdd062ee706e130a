/* What the compiler has noted of functions and calls, beyond their types.  The
   format is in wasm/format/call-notes.h.  */

#include "link/calls/calls.h"
#include "wasm/format/call-notes.h"

/* wasi-libc carries no notes.  */
static const char *const variadic_in_libc[]
    = { "printf",   "fprintf",   "sprintf",  "snprintf", "dprintf",
        "asprintf", "wprintf",   "fwprintf", "swprintf", "scanf",
        "fscanf",   "sscanf",    "wscanf",   "fwscanf",  "swscanf",
        "strfmon",  "strfmon_l", "open",     "openat",   "fcntl",
        "ioctl",    "err",       "errx",     "warn",     "warnx" };

struct callee *
callee_of (struct link *link, struct chunk *function)
{
  if (!function->callee)
    function->callee = allocate (link, sizeof *function->callee);
  return function->callee;
}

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

/* Read what PART says of FUNCTION, which is null if it is not in the link.  */

static void
read_function (struct chunk *function, struct wo_reader *part)
{
  unsigned passing = wo_get_byte (part);
  uint32_t result_size = wo_get_uleb (part);
  bool lists_calls = function && !(passing & WO_NOTED_WEAK);
  /* In a partial link, a weak function may have given way to one with notes of
     its own.  */
  if (lists_calls || (function && !function->shape.is_known))
    function->shape
        = (struct shape){ function->shape.type, passing & ~WO_NOTED_WEAK, true,
                          result_size };
  if (lists_calls)
    {
      function->has_call_notes = true;
      FOR_RELOCATIONS (relocation, function)
        relocation->shape.is_known = true;
    }
  for (size_t left = wo_get_count (part), next = 0; left > 0; left--)
    {
      uint64_t offset = wo_get_uleb (part);
      passing = wo_get_byte (part);
      while (lists_calls && next < function->relocations.count
             && function->relocations.items[next].offset < offset)
        next++;
      if (lists_calls && next < function->relocations.count)
        function->relocations.items[next].shape.passing = passing;
    }
}

/* The function that the field at AT in SECTION names.  *NEXT counts the
   relocations before it.  */

static struct chunk *
function_at (const struct input *input, const struct wo_entity *section,
             const unsigned char *at, unsigned *next)
{
  for (; *next < section->relocation_count; ++*next)
    {
      const struct wo_read_relocation *field
          = &input->object.relocations
                 .items[section->first_relocation + *next];
      if (section->bytes.next + field->offset > at)
        break;
      if (section->bytes.next + field->offset == at
          && field->type == RELOCATE_FUNCTION_OFFSET)
        return input->chunks[WO_ENTITY_FUNCTION]
                            [input->object.symbols.items[field->index].index];
    }
  return NULL;
}

static void
read_input (const struct input *input)
{
  const struct wo_entity *section
      = wo_find_section (&input->object, WO_CALL_NOTES_SECTION);
  if (!section)
    return;
  unsigned next = 0;
  for (struct wo_reader notes = section->bytes; wo_remaining (&notes);)
    {
      struct wo_reader part = get_note_part (input, &notes);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        {
          struct chunk *function
              = function_at (input, section, part.next, &next);
          wo_get_u32 (&part);
          read_function (function, &part);
        }
    }
}

void
read_shapes (struct link *link)
{
  FOR_EACH (input, link->inputs)
    if (is_included (link, input))
      read_input (input);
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
  wo_put_byte (out, function->shape.passing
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
        wo_put_byte (out, call->shape.passing);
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
  put_casts (link, &part);

  wo_put_uleb (&all, WO_CALL_NOTES_VERSION);
  wo_put_sized (&all, &part);
  FOR_RELOCATIONS (start, notes)
    start->offset += all.size - part.size;
  wo_bytes_free (&part);
  notes->bytes = wo_read_bytes (&all);
  notes->size = all.size;
  return notes;
}
