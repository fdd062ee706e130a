/* Saying what lies at an address: which allocation, frame or variable.  */

#include <string.h>

#include "runtime/sanitizers/address/address.h"

#define STACK_ALIGNMENT 16

/* Of the shadow that a report shows.  */
#define ROW 16
#define ROWS_AROUND 3

/* Say where the SIZE bytes at ADDRESS are, from the LENGTH at START.  */

static void
say_relation (uintptr_t address, size_t size, uintptr_t start, size_t length)
{
  uintptr_t end = start + length;
  if (address < start)
    say ("0x%08lx is located %lu bytes to the left of ", address,
         start - address);
  else if (address < end && size <= end - address)
    say ("0x%08lx is located %lu bytes inside of ", address, address - start);
  else if (address < end)
    say ("0x%08lx is located 0 bytes to the right of ", end);
  else
    say ("0x%08lx is located %lu bytes to the right of ", address,
         address - end);
}

static void
say_record (const char *deed, const struct record *record)
{
  say ("%s by thread T%u here:\n", deed, record->thread->number);
  say_trace (&record->trace);
}

void
describe_thread (struct thread *thread)
{
  for (; thread->creation && !thread->is_described;
       thread = thread->creation->thread)
    {
      thread->is_described = true;
      say ("Thread T%u created by T%u here:\n", thread->number,
           thread->creation->thread->number);
      say_trace (&thread->creation->trace);
    }
}

/* One that is in use is a likelier target than one that was freed.  */

static const struct chunk *
nearest_chunk (uintptr_t address)
{
  const struct chunk *before = chunk_before (address);
  if (before && address - start_of (before) < before->size)
    return before;
  if (poison_at (address) != WO_POISON_HEAP && !is_poisoned (address))
    return NULL;
  const struct chunk *after = chunk_after (address);
  if (!before || !after)
    return before ?: after;
  if (!before->release != !after->release)
    return before->release ? after : before;
  return address - start_of (before) - before->size
                 < start_of (after) - address
             ? before
             : after;
}

static bool
describe_heap (uintptr_t address, size_t size)
{
  const struct chunk *chunk
      = address >= (uintptr_t) __asan_shadow_end && is_in_memory (address)
            ? nearest_chunk (address)
            : NULL;
  if (!chunk)
    return false;
  say_relation (address, size, start_of (chunk), chunk->size);
  say ("%zu-byte region [0x%08lx,0x%08lx)\n", chunk->size, start_of (chunk),
       start_of (chunk) + chunk->size);
  if (chunk->release)
    say_record ("freed", chunk->release);
  say_record (chunk->release ? "previously allocated" : "allocated",
              chunk->allocation);
  describe_thread (this_thread);
  if (chunk->release)
    describe_thread (chunk->release->thread);
  describe_thread (chunk->allocation->thread);
  return true;
}

static bool
describe_global (uintptr_t address, size_t size)
{
  const struct wo_global *global = global_near (address);
  if (!global)
    return false;
  say_relation (address, size, global->start, global->size);
  say ("global variable '%s' defined in '", global->name ?: "<literal>");
  say_place (global->file, global->line, global->column);
  say ("' (0x%08lx) of size %u\n", global->start, global->size);
  const char *text = (const char *) global->start;
  size_t length = 0;
  while (length < global->size && text[length] >= ' ' && text[length] <= '~')
    length++;
  if (!global->name && length + 1 == global->size && !text[length])
    say ("  '<literal>' is ascii string '%s'\n", text);
  return true;
}

/* The guarded frame of THREAD's that holds ADDRESS, or null.  */

static const struct wo_frame_header *
frame_around (const struct thread *thread, uintptr_t address)
{
  for (uintptr_t at = address & -STACK_ALIGNMENT; is_on_stack (thread, at);
       at -= STACK_ALIGNMENT)
    {
      const struct wo_frame_header *header = (const void *) at;
      if ((poison_at (at) == WO_POISON_FRAME_LEFT
           || poison_at (at) == WO_POISON_RETURNED)
          && header->seal == ~at && is_in_data ((uintptr_t) header->layout))
        return address - at < header->layout->size ? header : NULL;
    }
  return NULL;
}

/* How many bytes lie between VARIABLE and the SIZE at OFFSET.  */

static size_t
gap (const struct wo_variable *variable, size_t offset, size_t size)
{
  size_t end = variable->offset + variable->size;
  if (offset >= end)
    return offset - end + 1;
  return offset < variable->offset && size <= variable->offset - offset
             ? variable->offset - offset - size + 1
             : 0;
}

static const char *
effect_on (const struct wo_variable *variable, size_t offset, size_t size)
{
  bool is_apart = gap (variable, offset, size);
  if (offset < variable->offset)
    return is_apart ? "underflows" : "partially underflows";
  if (is_apart)
    return "overflows";
  return size > variable->offset + variable->size - offset
             ? "partially overflows"
             : "is inside";
}

static void
describe_frame (const struct wo_frame_layout *layout, size_t offset,
                size_t size)
{
  say (" at offset %zu in frame\n", offset);
  say_trace (&(struct trace){
      NULL, (const struct wo_site *[]){ layout->function }, 1 });
  const struct wo_variable *first = layout->variables, *nearest = first;
  const struct wo_variable *end = first + layout->count;
  for (const struct wo_variable *each = first; each < end; each++)
    if (gap (each, offset, size) < gap (nearest, offset, size))
      nearest = each;
  say ("  This frame has %u object(s):\n", layout->count);
  for (const struct wo_variable *each = first; each < end; each++)
    {
      say ("    [%u, %u) '%s'", each->offset, each->offset + each->size,
           each->name ?: "<unknown>");
      if (each->name && each->line)
        say (" (line %u)", each->line);
      if (each == nearest)
        say (" <== Memory access at offset %zu %s this variable", offset,
             effect_on (each, offset, size));
      say ("\n");
    }
}

static bool
describe_stack (uintptr_t address, size_t size)
{
  struct thread *thread = all_threads;
  while (thread && !is_on_stack (thread, address))
    thread = thread->next;
  if (!thread)
    return false;
  say ("Address 0x%08lx is located in stack of thread T%u", address,
       thread->number);
  const struct wo_frame_header *frame = frame_around (thread, address);
  if (frame)
    describe_frame (frame->layout, address - (uintptr_t) frame, size);
  else
    say ("\n");
  describe_thread (thread);
  return true;
}

void
describe (uintptr_t address, size_t size)
{
  if (!describe_stack (address, size) && !describe_global (address, size)
      && !describe_heap (address, size))
    say ("Address 0x%08lx is a wild pointer.\n", address);
}

void
say_shadow (uintptr_t address)
{
  const size_t span = ROW * WO_GRANULE;
  uintptr_t middle = address & -span;
  if (middle < ROWS_AROUND * span || !is_in_memory (address))
    return;
  say ("Shadow bytes around the buggy address (each for %d bytes, of which "
       "00 allows all):\n",
       WO_GRANULE);
  for (int row = -ROWS_AROUND; row <= ROWS_AROUND; row++)
    {
      uintptr_t at = middle + row * span, own = address & -WO_GRANULE;
      say ("%s0x%08lx:", row ? "  " : "=>", at);
      for (int i = 0; i < ROW; i++, at += WO_GRANULE)
        say ("%c%02x",
             at == own                     ? '['
             : i && at == own + WO_GRANULE ? ']'
                                           : ' ',
             poison_at (at));
      say (at == own + WO_GRANULE ? "]\n" : "\n");
    }
}

void
__asan_describe_address (void *memory)
{
  begin_report ();
  describe ((uintptr_t) memory, 1);
  end_report ();
}
