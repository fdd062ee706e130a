/* Memories and tables, and the instructions that fill and grow them.  */

#include "host/native/runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "wasm/format/limits.h"

#define CANNOT_GROW UINT32_MAX

/* Whether COUNT items from START lie within SIZE.  */
static bool
fits (uint32_t start, uint64_t count, uint64_t size)
{
  return count <= size && start <= size - count;
}

/* Whether SIZE may grow by COUNT under LIMITS, and under MOST.  */
static bool
may_grow (uint32_t size, uint32_t count, struct wo_limits limits,
          uint32_t most)
{
  return fits (size, count, most)
         && (!limits.has_maximum || fits (size, count, limits.maximum));
}

/* A mapping cannot be empty.  */
static size_t
mapped_size (const struct wasmopt_memory *memory)
{
  return memory->is_guarded ? WASMOPT_RESERVED_BYTES
         : memory->limits.is_shared
             ? (size_t) memory->limits.maximum * WASMOPT_PAGE_BYTES + 1
             : memory->size + 1;
}

/* One thread at a time grows a shared memory, and none does so at a fork.  */
static pthread_mutex_t growth_lock = PTHREAD_MUTEX_INITIALIZER;

static void
lock_growth (void)
{
  pthread_mutex_lock (&growth_lock);
}

static void
unlock_growth (void)
{
  pthread_mutex_unlock (&growth_lock);
}

static void
prepare_growth (void)
{
  pthread_atfork (lock_growth, unlock_growth, unlock_growth);
}

bool
wo_make_memory (struct wasmopt_memory *memory, struct wo_limits limits,
                enum wo_bounds bounds)
{
  *memory = (struct wasmopt_memory){ .limits = limits,
                                     .is_guarded = bounds != WO_BOUNDS_CHECK };
  void *place = bounds == WO_BOUNDS_FIXED ? (void *) WASMOPT_FIXED_BASE : NULL;
  void *base
      = mmap (place, mapped_size (memory),
              wo_stays_in_place (memory) ? PROT_NONE : PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE
                  | (place ? MAP_FIXED_NOREPLACE : 0),
              -1, 0);
  if (base == MAP_FAILED)
    return false;
  memory->base = base;
  return (!place || base == place)
         && wasmopt_memory_grow (memory, limits.minimum) != CANNOT_GROW;
}

void
wo_free_memory (struct wasmopt_memory *memory)
{
  if (memory->base)
    munmap (memory->base, mapped_size (memory));
  *memory = (struct wasmopt_memory){ 0 };
}

static uint32_t
grow_memory (struct wasmopt_memory *memory, uint32_t pages)
{
  uint32_t before = memory->size / WASMOPT_PAGE_BYTES;
  size_t more = (size_t) pages * WASMOPT_PAGE_BYTES;
  if (!may_grow (before, pages, memory->limits, WASM_MOST_PAGES))
    return CANNOT_GROW;
  if (wo_stays_in_place (memory))
    {
      if (mprotect (memory->base + memory->size, more, PROT_READ | PROT_WRITE))
        return CANNOT_GROW;
    }
  else
    {
      void *base = mremap (memory->base, mapped_size (memory),
                           mapped_size (memory) + more, MREMAP_MAYMOVE);
      if (base == MAP_FAILED)
        return CANNOT_GROW;
      memory->base = base;
    }
  __atomic_store_n (&memory->size, memory->size + more, __ATOMIC_SEQ_CST);
  return before;
}

uint32_t
wasmopt_memory_grow (struct wasmopt_memory *memory, uint32_t pages)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (!memory->limits.is_shared)
    return grow_memory (memory, pages);
  pthread_once (&once, prepare_growth);
  lock_growth ();
  uint32_t before = grow_memory (memory, pages);
  unlock_growth ();
  return before;
}

void *
wasmopt_memory_at (const wasmopt_memory *memory, uint32_t address, size_t size)
{
  return memory && fits (address, size, wo_memory_size (memory))
             ? memory->base + address
             : NULL;
}

uint64_t
wasmopt_memory_size (const wasmopt_memory *memory)
{
  return memory ? wo_memory_size (memory) : 0;
}

void
wasmopt_memory_init (struct wasmopt_instance *instance, uint32_t segment,
                     uint32_t to, uint32_t from, uint32_t count)
{
  const struct wo_segment *data = &instance->module->data[segment];
  void *target = wasmopt_memory_at (*instance->memory, to, count);
  if (!target
      || !fits (from, count,
                instance->dropped_data[segment] ? 0 : data->count))
    wasmopt_trap (WASMOPT_TRAP_MEMORY_BOUNDS);
  memcpy (target, (const char *) data->items + from, count);
}

void
wasmopt_data_drop (struct wasmopt_instance *instance, uint32_t segment)
{
  instance->dropped_data[segment] = true;
}

bool
wo_make_table (struct wasmopt_table *table, struct wo_limits limits)
{
  *table = (struct wasmopt_table){ .limits = limits };
  return wasmopt_table_grow (table, NULL, limits.minimum) != CANNOT_GROW;
}

static void **
elements_at (struct wasmopt_table *table, uint32_t start, uint32_t count)
{
  if (!fits (start, count, table->size))
    wasmopt_trap (WASMOPT_TRAP_TABLE_BOUNDS);
  return table->elements + start;
}

uint32_t
wasmopt_table_grow (struct wasmopt_table *table, void *value, uint32_t count)
{
  uint32_t before = table->size;
  if (!may_grow (before, count, table->limits, WASM_MOST_ELEMENTS))
    return CANNOT_GROW;

  /* One more, since to ask for nothing is to free.  */
  void **elements
      = reallocarray (table->elements, before + count + 1, sizeof *elements);
  if (!elements)
    return CANNOT_GROW;
  table->elements = elements;
  table->size += count;
  wasmopt_table_fill (table, before, value, count);
  return before;
}

void
wasmopt_table_fill (struct wasmopt_table *table, uint32_t to, void *value,
                    uint32_t count)
{
  void **target = elements_at (table, to, count);
  for (uint32_t i = 0; i < count; i++)
    target[i] = value;
}

void
wasmopt_table_copy (struct wasmopt_table *to_table,
                    struct wasmopt_table *from_table, uint32_t to,
                    uint32_t from, uint32_t count)
{
  memmove (elements_at (to_table, to, count),
           elements_at (from_table, from, count), count * sizeof (void *));
}

void
wasmopt_table_init (struct wasmopt_instance *instance, uint32_t table,
                    uint32_t segment, uint32_t to, uint32_t from,
                    uint32_t count)
{
  const struct wo_segment *source = &instance->module->elements[segment];
  const struct wo_initializer *items = source->items;
  void **target = elements_at (instance->tables[table], to, count);
  if (!fits (from, count,
             instance->dropped_elements[segment] ? 0 : source->count))
    wasmopt_trap (WASMOPT_TRAP_TABLE_BOUNDS);
  for (uint32_t i = 0; i < count; i++)
    target[i] = wo_evaluate (instance, items[from + i], 'r').reference;
}

void
wasmopt_elem_drop (struct wasmopt_instance *instance, uint32_t segment)
{
  instance->dropped_elements[segment] = true;
}
