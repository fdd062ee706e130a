/* Functions, with their slots and interned leaves.  */

#include "graph/memory-ssa.h"
#include "graph/trail.h"

#include <sys/mman.h>

#define HUGE_PAGE (2 << 20)

/* BITS overlays all that tells two leaves of one opcode and type apart.  */

static hashval_t
hash_leaf (const void *entry)
{
  const struct wo_value *leaf = entry;
  uint64_t mixed = (leaf->bits[0] + leaf->bits[1] * 0x100000001b3 + leaf->type)
                   * 0x9e3779b97f4a7c15;
  return (hashval_t) (mixed >> 32) + leaf->opcode;
}

static int
leaves_equal (const void *first, const void *second)
{
  const struct wo_value *a = first, *b = second;
  return a->opcode == b->opcode && a->type == b->type
         && a->bits[0] == b->bits[0] && a->bits[1] == b->bits[1];
}

/* A function's chunks double in size, and a large one gets huge pages: faults
   and misses on small pages would take a third of its time.  */

static void *
new_chunk (void *argument, long size)
{
  struct obstack *storage = argument;
  if (storage->chunk && storage->chunk_size < HUGE_PAGE)
    storage->chunk_size *= 2;
  if (size < HUGE_PAGE)
    return xmalloc (size);
  void *chunk;
  if (posix_memalign (&chunk, HUGE_PAGE, size))
    xmalloc_failed (size);
  madvise (chunk, size, MADV_HUGEPAGE);
  return chunk;
}

static void
free_chunk (void *argument ATTRIBUTE_UNUSED, void *chunk)
{
  free (chunk);
}

static void
begin_storage (struct obstack *storage, int size)
{
  obstack_specify_allocation_with_arg (storage, size, 8, new_chunk, free_chunk,
                                       storage);
}

struct wo_function *
wo_new_function (struct wo_module *module, struct wo_symbol *symbol,
                 const struct wo_signature *signature)
{
  struct wo_function *function = XCNEW (struct wo_function);
  function->module = module;
  function->symbol = symbol;
  function->signature = signature;
  function->leaves = htab_create (64, hash_leaf, leaves_equal, NULL);
  begin_storage (&function->storage, 32 << 10);
  begin_storage (&function->leaf_storage, 4 << 10);
  return function;
}

void
wo_free_function (struct wo_function *function)
{
  wo_drop_memory_ssa (function);
  wo_free_trail (function->trail);
  WO_FREE (function->slots);
  htab_delete (function->leaves);
  WO_FREE (function->order);
  obstack_free (&function->storage, NULL);
  obstack_free (&function->leaf_storage, NULL);
  free (function);
}

void *
wo_allocate (struct wo_function *function, size_t size)
{
  return wo_zeroed (&function->storage, size);
}

struct wo_slot *
wo_new_slot (struct wo_function *function, uint32_t size, uint32_t align)
{
  struct wo_slot *slot = wo_allocate (function, sizeof *slot);
  slot->id = function->slots.count;
  slot->size = size;
  slot->align = align;
  WO_PUSH (function->slots, slot);
  return slot;
}

static struct wo_value *
intern_leaf (struct wo_function *function, enum wo_opcode opcode,
             enum wo_type type, uint64_t low, uint64_t high)
{
  struct wo_value key
      = { .opcode = opcode, .type = type, .bits = { low, high } };
  void **place = htab_find_slot (function->leaves, &key, INSERT);
  if (!*place)
    {
      key.id = function->value_id_limit++;
      function->traits |= wo_traits_of (&key);
      *place = obstack_copy (&function->leaf_storage, &key, sizeof key);
    }
  return *place;
}

static uint64_t
low_mask (enum wo_type type)
{
  return type == WO_BOOL            ? 1
         : wo_type_size (type) == 4 ? UINT32_MAX
                                    : UINT64_MAX;
}

static uint64_t
high_mask (enum wo_type type)
{
  return wo_type_size (type) == 16 ? UINT64_MAX : 0;
}

struct wo_value *
wo_const_bits (struct wo_function *function, enum wo_type type, uint64_t low,
               uint64_t high)
{
  return intern_leaf (function, WO_CONST, type, low & low_mask (type),
                      high & high_mask (type));
}

struct wo_value *
wo_const (struct wo_function *function, enum wo_type type, int64_t number)
{
  return wo_const_bits (function, type, number, number < 0 ? UINT64_MAX : 0);
}

bool
wo_is_const (const struct wo_value *value, int64_t number)
{
  return value->opcode == WO_CONST
         && value->bits[0] == (number & low_mask (value->type))
         && value->bits[1] == (number < 0 ? high_mask (value->type) : 0);
}

struct wo_value *
wo_undef (struct wo_function *function, enum wo_type type)
{
  return intern_leaf (function, WO_UNDEF, type, 0, 0);
}

struct wo_value *
wo_param (struct wo_function *function, unsigned index)
{
  /* Keyed by the signature too, so that a pass which changes it can tell the
     old parameters from the new.  */
  return intern_leaf (function, WO_PARAM,
                      function->signature->params[index].type, index,
                      (uintptr_t) function->signature);
}

static struct wo_value *
address_leaf (struct wo_function *function, enum wo_opcode opcode,
              const void *base, int64_t offset)
{
  enum wo_type type = function->module->pointer_type;
  return intern_leaf (function, opcode, type, (uintptr_t) base,
                      type == WO_I32 ? (int32_t) offset : offset);
}

struct wo_value *
wo_symbol_address (struct wo_function *function, struct wo_symbol *symbol,
                   int64_t offset)
{
  return address_leaf (function, WO_ADDRESS, symbol, offset);
}

struct wo_value *
wo_slot_address (struct wo_function *function, struct wo_slot *slot,
                 int64_t offset)
{
  return address_leaf (function, WO_SLOT, slot, offset);
}
