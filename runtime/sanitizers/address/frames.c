/* The stack: what instrumented functions leave to the runtime, and the fake
   stack, on which a frame stays poisoned for a while after its return.  */

#include "runtime/sanitizers/address/address.h"

/* GCC leaves this much on each side of what alloca gives, and aligns it so. */
#define ALLOCA_RED_ZONE 32

/* The fake stack has a ring of frames for each power of two.  */
#define RINGS 11
#define RING_SIZE (1024 * 1024)
#define MOST_TRIED 64

_Static_assert(WO_FRAME_UNIT << (RINGS - 1) == WO_LARGEST_FAKE_FRAME,
               "each size has a ring");

struct fake_stack
{
  struct ring
  {
    void *memory; /* Null until it is needed.  */
    size_t next;
  } rings[RINGS];
};

struct fake_frame
{
  struct wo_frame_header header;
  uintptr_t real; /* The frame that it stands for, or 0 after its return.  */
};

int __asan_option_detect_stack_use_after_return;

static struct fake_frame *
frame_in (const struct ring *ring, size_t offset)
{
  return (
      struct fake_frame *) (round_up ((uintptr_t) ring->memory, WO_FRAME_UNIT)
                            + offset);
}

static struct ring *
ring_for (unsigned index)
{
  struct fake_stack *stack = this_thread->fake_stack;
  if (stack && stack->rings[index].memory)
    return &stack->rings[index];
  HOLD_RUNTIME_LOCK;
  if (!stack)
    *(stack = take_own (sizeof *stack)) = (struct fake_stack){ 0 };
  struct ring *ring = &stack->rings[index];
  ring->memory = take_own (RING_SIZE + WO_FRAME_UNIT);
  this_thread->fake_stack = stack;
  for (size_t at = 0; at < RING_SIZE; at += WO_FRAME_UNIT << index)
    *frame_in (ring, at) = (struct fake_frame){ 0 };
  return ring;
}

/* Where the frame of SIZE bytes is to lie, which otherwise would at REAL.  One
   whose real frame is not above that was left by a jump or an exception.  */

uintptr_t
__asan_enter_fake_frame (uintptr_t real, size_t size)
{
  if (this_thread->has_ended)
    return real;
  unsigned index = 31 - __builtin_clz (2 * (size / WO_FRAME_UNIT) - 1);
  struct ring *ring = ring_for (index);
  for (unsigned tries = 0; tries < MOST_TRIED; tries++)
    {
      struct fake_frame *frame = frame_in (ring, ring->next);
      ring->next = (ring->next + (WO_FRAME_UNIT << index)) % RING_SIZE;
      if (frame->real <= real)
        {
          frame->real = real;
          allow ((uintptr_t) frame, size);
          return (uintptr_t) frame;
        }
    }
  return real;
}

void
__asan_leave_fake_frame (struct fake_frame *frame, size_t size)
{
  frame->real = 0;
  paint ((uintptr_t) frame, (uintptr_t) frame + size, WO_POISON_RETURNED);
}

void
visit_fake_frames (void (*visit) (uintptr_t start, size_t size))
{
  const struct fake_stack *stack = this_thread->fake_stack;
  for (unsigned i = 0; stack && i < RINGS; i++)
    for (size_t at = 0; stack->rings[i].memory && at < RING_SIZE;
         at += WO_FRAME_UNIT << i)
      if (frame_in (&stack->rings[i], at)->real > stack_pointer ())
        visit ((uintptr_t) frame_in (&stack->rings[i], at),
               WO_FRAME_UNIT << i);
}

void
drop_fake_stack (void)
{
  struct fake_stack *stack = this_thread->fake_stack;
  if (!stack)
    return;
  HOLD_RUNTIME_LOCK;
  this_thread->fake_stack = NULL;
  for (unsigned i = 0; i < RINGS; i++)
    if (stack->rings[i].memory)
      release_own (stack->rings[i].memory);
  release_own (stack);
}

bool
is_on_stack (const struct thread *thread, uintptr_t address)
{
  if (address >= thread->stack_low && address < thread->stack_high)
    return !thread->has_ended;
  for (unsigned i = 0; thread->fake_stack && i < RINGS; i++)
    {
      const struct ring *ring = &thread->fake_stack->rings[i];
      if (ring->memory && address - (uintptr_t) frame_in (ring, 0) < RING_SIZE)
        return true;
    }
  return false;
}

/* Frames are about to be left without their epilogues.  It is not known how
   many, so all lose their red zones.  */

void
__asan_handle_no_return (void)
{
  uintptr_t low = stack_pointer (), high = this_thread->stack_high;
  if (low >= this_thread->stack_low && low < high)
    paint (low, high, 0);
}

void
__asan_poison_stack_memory (uintptr_t start, size_t size)
{
  paint (start, round_up (start + size, WO_GRANULE), WO_POISON_OUT_OF_SCOPE);
}

void
__asan_unpoison_stack_memory (uintptr_t start, size_t size)
{
  allow (start, size);
}

void
__asan_alloca_poison (uintptr_t start, size_t size)
{
  paint (start - ALLOCA_RED_ZONE, start, WO_POISON_ALLOCA_LEFT);
  paint (allow (start, size),
         round_up (start + size, ALLOCA_RED_ZONE) + ALLOCA_RED_ZONE,
         WO_POISON_ALLOCA_RIGHT);
}

/* LOW is 0 if alloca has not been called yet.  */

void
__asan_allocas_unpoison (uintptr_t low, uintptr_t high)
{
  if (low && low < high)
    paint (low, high, 0);
}
