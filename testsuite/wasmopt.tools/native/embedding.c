/* Two modules in one program.  This is both C and C++.  */
#define _GNU_SOURCE 1
#include "first.h"
#include "2nd module.h"

#include <assert.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <xmmintrin.h>

static int64_t count = 10;

static double
scale (void *context, int32_t number, double factor)
{
  return *(int *) context * number * factor;
}

static void
wide (void *context, int32_t a, int32_t b, int32_t c, int32_t d, int32_t e,
      int32_t f, int32_t g, int64_t h, int64_t *product, float *sum, int32_t *last)
{
  *product = g * h;
  *sum = *(int *) context + a + b + c + d + e + f;
  *last = g;
}

/* A trap in an inner call ends that call alone, unless we pass it on.  */
static int32_t
call_back (void *context, int32_t passes_on)
{
  (void) context;
  assert (first_export_throw () == WASMOPT_UNCAUGHT_EXCEPTION);
  assert (first_export_peek (1 << 20, NULL) == WASMOPT_TRAP_MEMORY_BOUNDS);
  assert (strcmp (wasmopt_trap_function (1), "outer") == 0);
  if (passes_on)
    wasmopt_trap (WASMOPT_TRAP_HOST);
  return 5;
}

static void
try_traps (void)
{
  int32_t result = 0;
  assert (first_export_divide (7, 0, &result) == WASMOPT_TRAP_DIVIDE_BY_ZERO);
  assert (strcmp (wasmopt_trap_function (0), "divide") == 0 && !wasmopt_trap_function (1));
  assert (first_export_forever () == WASMOPT_TRAP_STACK_EXHAUSTED);
  assert (first_export_outer (1, &result) == WASMOPT_TRAP_HOST && result == 0);
  assert (first_export_outer (0, &result) == WASMOPT_OK && result == 5);
  assert (first_export_exit () == WASMOPT_EXITED && wasmopt_exit_status () == 300);
}

/* Only a huge frame, which takes minutes to compile, gets past the stack's limit
   to the guard page.  Moving the limit (see abi.h) gives the same fault.  */
extern __thread void *wasmopt_thread;

static void *
try_guard_page (void *unused)
{
  pthread_attr_t attributes;
  size_t size;
  try_traps ();
  pthread_getattr_np (pthread_self (), &attributes);
  pthread_attr_getstack (&attributes, &wasmopt_thread, &size);
  assert (first_export_forever () == WASMOPT_TRAP_STACK_EXHAUSTED);
  assert (strcmp (wasmopt_trap_function (0), "forever") == 0);
  return unused;
}

static void
try_values (void)
{
  double scaled;
  int64_t product;
  float sum;
  int32_t result;
  assert (first_export_scale (1, &scaled) == WASMOPT_OK && scaled == 151.5 && count == 11);
  assert (!first_export_wide (&product, &sum, &result));
  assert (product == -56 && sum == 24 && result == 7);
  assert (*first_export_limit () == 2.5);
  assert (!first_export_a_b (&result) && result == 2);
  assert (!first_export_a_b_12 (&result) && result == 1);
  assert (!first_export_a_b_14 (&result) && result == 3);
  assert (!first_export_ (&result) && result == 4);

  /* The module has subnormal numbers even if we have none.  */
  _MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_ON);
  assert (!first_export_halve (2.2250738585072014e-308, &scaled) && scaled != 0);
  assert (_MM_GET_FLUSH_ZERO_MODE () == _MM_FLUSH_ZERO_ON);
}

static void
try_second_module (void)
{
  struct module_2nd_module_imports imports = { NULL, NULL, first_export_memory () };
  int32_t result;
  assert (module_2nd_module_instantiate (&imports) == WASMOPT_OK);
  assert (module_2nd_module_export_poke (8, 'G') == WASMOPT_OK);
  assert (module_2nd_module_export_poke (65536, 0) == WASMOPT_TRAP_MEMORY_BOUNDS);
  assert (strcmp (wasmopt_trap_function (0), "poke") == 0);
  assert (!first_export_greet (&result) && result == 0);

  assert (module_2nd_module_instantiate (NULL) == WASMOPT_OK);
  assert (module_2nd_module_export_poke (8, 'X') == WASMOPT_OK);
  assert (*(char *) wasmopt_memory_at (module_2nd_module_memory (), 8, 1) == 'X');
  assert (*(char *) wasmopt_memory_at (first_memory (), 8, 1) == 'G');
  assert (!wasmopt_memory_at (first_memory (), 65535, 2));
  module_2nd_module_release ();
}

static sigjmp_buf own_fault;

static void
handle_own_fault (int number)
{
  siglongjmp (own_fault, number);
}

int
main (void)
{
  signal (SIGSEGV, handle_own_fault);
  int factor = 3;
  struct first_imports imports
      = { &factor, wasmopt_wasi_new (NULL, NULL), scale, wide, NULL, 100, &count };
  assert (first_instantiate (&imports) == WASMOPT_UNLINKABLE);
  assert (first_export_exit () == WASMOPT_NOT_INSTANTIATED);
  imports.import_host_call_back = call_back;
  assert (first_instantiate (&imports) == WASMOPT_OK);
  try_values ();
  try_traps ();
  pthread_t thread;
  assert (!pthread_create (&thread, NULL, try_guard_page, NULL) && !pthread_join (thread, NULL));
  try_second_module ();

  /* It starts afresh, and its streams are ours to choose.  */
  int32_t result;
  assert (first_instantiate (&imports) == WASMOPT_OK);
  assert (!first_export_greet (&result) && result == 0);
  assert (wasmopt_wasi_set_stream (imports.wasi, 1, -1) == 0);
  assert (!first_export_greet (&result) && result != 0);
  first_release ();
  wasmopt_wasi_free (imports.wasi);
  assert (first_export_peek (0, &result) == WASMOPT_NOT_INSTANTIATED && !first_export_limit ());

  /* Our own faults still come to us.  */
  void *page = mmap (NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (!sigsetjmp (own_fault, 1))
    return 1 + *(volatile char *) page;
  puts (wasmopt_status_text (WASMOPT_TRAP_DIVIDE_BY_ZERO));
}
