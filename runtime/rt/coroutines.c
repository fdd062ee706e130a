/* Symmetric transfer between C++ coroutines, in constant stack.

   The first coroutine of a chain to transfer runs a loop, which resumes the
   others.  One that this loop resumed transfers by naming the next and
   returning.  plugin/target/coroutines.cc adds the calls.  */

#include <stdbool.h>
#include <stddef.h>

struct frame
{
  void (*resume) (struct frame *frame);
};

/* The frame that a loop is about to resume.  Its own function takes the mark
   first of all, so that no call further down can mistake it.  One that never
   transfers leaves the mark, but the frame's address is not used again until a
   coroutine starts, and that takes it too.  */
static _Thread_local struct frame *driven_frame;

static _Thread_local struct frame *next_frame;
static _Thread_local bool has_next;

int __wasmopt_coroutine_enter (struct frame *frame);
void __wasmopt_coroutine_transfer (struct frame *next, int driven);

/* Whether FRAME's function was called by a loop.  */

int
__wasmopt_coroutine_enter (struct frame *frame)
{
  bool driven = driven_frame == frame;
  driven_frame = NULL;
  return driven;
}

void
__wasmopt_coroutine_transfer (struct frame *next, int driven)
{
  next_frame = next;
  has_next = true;
  while (!driven && has_next)
    {
      has_next = false;
      driven_frame = next_frame;
      next_frame->resume (next_frame);
      driven_frame = NULL;
    }
}
