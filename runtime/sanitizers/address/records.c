/* Keeping the traces of allocations and releases, each different one once.  */

#include <string.h>

#include "runtime/sanitizers/address/address.h"

#define BUCKET_BITS 16
#define POOL_SIZE (64 * 1024)

static struct record *buckets[1 << BUCKET_BITS];
static char *pool;
static size_t pool_left;

static uint32_t
mix (uint32_t hash, const void *pointer)
{
  return (__builtin_bswap32 (hash) ^ (uintptr_t) pointer) * 0x9e3779b1;
}

static bool
holds (const struct record *record, const struct trace *trace)
{
  if (record->thread != this_thread || record->trace.entry != trace->entry
      || record->trace.count != trace->count)
    return false;
  for (size_t i = 0; i < trace->count; i++)
    if (record->trace.sites[i] != trace->sites[i])
      return false;
  return true;
}

/* Another thread may add an equal one meanwhile, but not for this thread.  */

static const struct record *
add (struct record **bucket, const struct trace *trace, uint32_t hash)
{
  size_t bytes = trace->count * sizeof (void *);
  size_t size = sizeof (struct record) + bytes;
  HOLD_RUNTIME_LOCK;
  if (size > pool_left)
    pool = take_own (pool_left = POOL_SIZE);
  struct record *record = (struct record *) (pool + (pool_left -= size));
  *record = (struct record){ *trace, this_thread, hash, *bucket };
  record->trace.sites = memcpy (record + 1, trace->sites, bytes);
  __atomic_store_n (bucket, record, __ATOMIC_RELEASE);
  return record;
}

const struct record *
record_calls (const char *entry)
{
  const struct wo_site *sites[DEEPEST_TRACE];
  struct trace trace = { entry, sites, 0 };
  capture (&trace,
           options.trace_depth < DEEPEST_TRACE ? options.trace_depth
                                               : DEEPEST_TRACE,
           NULL);
  uint32_t hash = mix (mix (0, entry), this_thread);
  for (size_t i = 0; i < trace.count; i++)
    hash = mix (hash, sites[i]);
  struct record **bucket = &buckets[hash >> (32 - BUCKET_BITS)];
  for (const struct record *known = __atomic_load_n (bucket, __ATOMIC_ACQUIRE);
       known; known = known->next)
    if (known->hash == hash && holds (known, &trace))
      return known;
  return add (bucket, &trace, hash);
}
