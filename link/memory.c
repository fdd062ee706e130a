/* Laying out memory:

     0      stack   thread-locals  .rodata  .data  others  .bss   heap
           <------ |
                   __global_base                       __data_end

   Below the data, an overflowing stack traps and damages nothing.  Under
   -fsanitize=address the lowest addresses are left unused, and the shadow lies
   before the heap.  */

#include <sys/param.h>

#include "link/threads/threads.h"
#include "wasm/format/limits.h"

enum
{
  STACK_ALIGNMENT = 16,
  LOWEST_DATA = 1024, /* Under --no-stack-first.  */

  /* The far end of the stack is left for null pointers to reach: this part of
     it, up to this many bytes.  */
  NULL_SHARE = 128,
  LONGEST_NULL = 64 << 10,

  /* Under -fsanitize=address.  */
  NULL_ZONE = 1 << 20,
  BYTES_FOR_SHADOW = 8 /* Each byte of it tells of so many.  */
};

#define MEMORY_LIMIT ((uint64_t) WASM_MOST_PAGES * WASM_PAGE_SIZE)

static uint64_t
checked (uint64_t address)
{
  if (address >= MEMORY_LIMIT)
    fatal ("the stack and the variables do not fit in 4 GiB of memory");
  return address;
}

static uint64_t
aligned (uint64_t address, uint64_t alignment)
{
  return checked (WO_ROUND_UP (address, alignment));
}

/* Text goes last, where it leaves no gaps before aligned constants.  So do a
   thread's zeros, which then need not be stored.  */

static bool
goes_last (const struct chunk *chunk)
{
  return chunk->section->class == SECTION_THREAD
             ? chunk->is_zero
             : chunk->flags & WO_SEGMENT_STRINGS;
}

/* Return where SECTION ends, if it starts at NEXT or soon after.  */

static uint64_t
lay_out_section (struct link *link, struct section *section, uint64_t next)
{
  if (section->class == SECTION_READ_ONLY)
    merge_literals (link, section);
  FOR_EACH (chunk, section->chunks)
    if (chunk->is_live && chunk->alignment > section->alignment)
      section->alignment = chunk->alignment;
  next = section->address = aligned (next, section->alignment);
  for (int last = 0; last < 2; last++)
    FOR_EACH (chunk, section->chunks)
      if (chunk->is_live && !chunk->host && last == goes_last (chunk))
        {
          chunk->place = aligned (next, chunk->alignment);
          next = checked ((uint64_t) chunk->place + chunk->size);
          if (!chunk->is_zero)
            section->stored_size = next - section->address;
        }
  /* A host that itself has one comes before its guests.  */
  FOR_EACH (chunk, section->chunks)
    if (chunk->host)
      chunk->place = chunk->host->place + chunk->host->size - chunk->size;
  section->size = next - section->address;
  return next;
}

/* Give values to the symbols that tell of SECTION.  */

static void
describe_section (struct link *link, const struct section *section)
{
  if (section->class == SECTION_THREAD)
    {
      link->thread_base = section->address;
      place_symbols (link, "__tls_base", section->address);
      place_symbols (link, "__tls_size __wasmopt_locals_size", section->size);
      place_symbols (link, "__tls_align __wasmopt_locals_alignment",
                     section->alignment);
    }
  /* A memory that the host supplies may have been used before.  */
  if (section->class == SECTION_ZEROS && section->size
      && link->options->memory_import && !link->shares_memory)
    clear_at_start (link, section->address, section->size);
}

static uint64_t
lay_out_data (struct link *link, uint64_t next)
{
  place_symbols (link, "__global_base __dso_handle", next);
  for (enum section_class class = 0; class <= SECTION_ZEROS; class ++)
    {
      if (class == SECTION_ZEROS)
        place_symbols (link, "_edata edata __bss_start", next);
      FOR_EACH (section, link->sections)
        if (section->class == class)
          {
            next = lay_out_section (link, section, next);
            describe_section (link, section);
          }
    }
  if (link->shares_memory)
    {
      next = aligned (next, sizeof (uint32_t));
      make_initialisers (link, next);
      next = checked (next + sizeof (uint32_t));
    }
  place_symbols (link, "__data_end _end end", next);
  FOR_EACH (symbol, link->symbols)
    if (symbol->bounded)
      symbol->offset
          = symbol->bounded->address
            + (after_prefix (symbol->name, "__stop_") ? symbol->bounded->size
                                                      : 0);
  return next;
}

static uint64_t
lay_out_stack (struct link *link, uint64_t next)
{
  next = aligned (next, STACK_ALIGNMENT);
  place_symbols (link, "__stack_low", next);
  next = aligned (next + checked (link->options->stack_size), STACK_ALIGNMENT);
  place_symbols (link, "__stack_high " WO_STACK_POINTER_NAME, next);
  return next;
}

/* The shadow covers all the memory that there can be.  Sizes that the command
   gives are raised, to leave the program the room that it asked for.  */

static uint64_t
lay_out_shadow (struct link *link, uint64_t next)
{
  struct link_options *options = link->options;
  next = aligned (next, WASM_PAGE_SIZE);
  uint64_t room = options->maximum_memory  ? options->maximum_memory
                  : !options->fixed_memory ? MEMORY_LIMIT
                  : options->initial_memory
                      ? options->initial_memory
                      : next + checked (options->initial_heap);
  uint64_t size = WO_ROUND_UP ((room + 2 * NULL_ZONE) / (BYTES_FOR_SHADOW - 1),
                               WASM_PAGE_SIZE);
  if (size > MEMORY_LIMIT / BYTES_FOR_SHADOW)
    size = MEMORY_LIMIT / BYTES_FOR_SHADOW;
  uint64_t *given[] = { &options->initial_memory, &options->maximum_memory };
  for (size_t i = 0; i < ARRAY_SIZE (given); i++)
    if (*given[i] && *given[i] < MEMORY_LIMIT
        && (*given[i] += size + 2 * NULL_ZONE) > MEMORY_LIMIT)
      *given[i] = MEMORY_LIMIT;
  place_symbols (link, "__asan_shadow", next);
  place_symbols (link, "__asan_shadow_end", checked (next + size));
  return next + size;
}

/* The pages in the BYTES that OPTION gave, which must hold LEAST.  */

static uint32_t
pages_for (const char *option, uint64_t bytes, uint64_t least)
{
  if (bytes % WASM_PAGE_SIZE != 0 || bytes > MEMORY_LIMIT)
    fatal ("%s must be a multiple of 65536, and at most 4 GiB", option);
  if (bytes < least)
    fatal ("%s is too small: %llu bytes are needed", option,
           (unsigned long long) least);
  return bytes / WASM_PAGE_SIZE;
}

void
lay_out_memory (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->relocatable)
    return;
  uint64_t next = link->asan ? NULL_ZONE : 0;
  if (!options->stack_last)
    next = lay_out_stack (link, next);
  else if (!next && !options->global_base)
    next = LOWEST_DATA;
  if (next < options->global_base)
    next = checked (options->global_base);
  /* With --global-base, the program may have its own use for what is below. */
  if (!options->global_base)
    link->null_size
        = options->stack_last ? next : MIN (next / NULL_SHARE, LONGEST_NULL);
  next = lay_out_data (link, next);
  if (options->stack_last)
    next = lay_out_stack (link, next);
  if (link->asan)
    next = lay_out_shadow (link, next);
  next = aligned (next, STACK_ALIGNMENT);
  place_symbols (link, "__heap_base", next);

  uint64_t size
      = options->initial_memory
            ? options->initial_memory
            : WO_ROUND_UP (checked (next + checked (options->initial_heap)),
                           WASM_PAGE_SIZE);
  link->initial_pages = pages_for ("--initial-memory", size, next);
  if (options->maximum_memory)
    link->maximum_pages
        = pages_for ("--max-memory", options->maximum_memory, size);
  else if (options->fixed_memory)
    link->maximum_pages = link->initial_pages;
  else if (link->shares_memory)
    link->maximum_pages = WASM_MOST_PAGES;
  place_symbols (link, "__heap_end", size);
  place_symbols (link, "__wasmopt_memory_is_imported",
                 !!options->memory_import);
  place_symbols (link, "__wasm_first_page_end", WASM_PAGE_SIZE);
  copy_defined_values (link);
}
