/* Does nothing wrong, in ways that could be taken for wrong.  */

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <cxxabi.h>
#include <locale>
#include <new>
#include <stdexcept>
#include <string>
#include <unistd.h>

#include "check.h"

/* unchecked.c is built without the sanitizers.  */
extern "C" void use_stack (void), jump_over (void (*) (jmp_buf));
extern "C" void jump_unchecked (jmp_buf);

template <typename type> static type
hide (type value)
{
  __asm__ volatile ("" : "+r" (value) : : "memory");
  return value;
}

static void
descend (int depth, void (*leave) (jmp_buf), jmp_buf place)
{
  char small[3], varying[hide (5)];
  hide (small + 0), hide (varying + 0);
  if (depth)
    descend (depth - 1, leave, place);
  else
    leave (place);
  hide (small + 0);
}

/* Frames that are left in any way leave no red zone behind.  */
static void
leave_frames ()
{
  static void (*const ways[]) (jmp_buf)
      = { [] (jmp_buf) {}, [] (jmp_buf) { throw 1; },
          [] (jmp_buf) { std::locale ("no such locale"); },
          [] (jmp_buf place) { longjmp (place, 1); }, jump_unchecked };
  for (auto way : ways)
    {
      jmp_buf place;
      try
        {
          if (!setjmp (place))
            descend (20, way, place);
        }
      catch (...)
        {
        }
      use_stack ();
    }
  jump_over ([] (jmp_buf place) { descend (20, jump_unchecked, place); });
  use_stack ();
}

static void
use_library ()
{
  char unended[3] = { 'a', 'b', 'c' }, room[4];
  CHECK (snprintf (room, hide (100), "%.3s", unended) == 3);
  CHECK (strncmp (unended, hide ("abd"), hide (100)) < 0);
  CHECK (memchr (unended, 'c', hide (100)) == unended + 2);
  CHECK (strnlen (unended, hide (3)) == 3);
  CHECK (memcpy (room + 4, room, hide (0)) == room + 4);
  CHECK (sscanf ("abc %", "%3[]a-c] %% %d", room, (int *) 1) == 1);

  FILE *file = fmemopen (unended, 3, "r");
  memset (room, 0, 4);
  CHECK (fread (room, 1, hide (100), file) == 3 && strcmp (room, "abc") == 0);
  fclose (file);

  CHECK (setenv ("NEW", "1", true) == 0 && setenv ("NEW", "22", true) == 0);

  /* Results that fit, in buffers that are smaller than was said.  */
  char path[2000], *whole = realpath (".", nullptr);
  CHECK (getcwd (path, hide (5000)) == path && strcmp (path, whole) == 0);
  CHECK (realpath (".", hide (path + 1)) == path + 1 && strcmp (path + 1, whole) == 0);
  free (whole);
  wchar_t wide[3];
  CHECK (mbstowcs (nullptr, "ab", 0) == 2 && wcstombs (nullptr, L"abc", 0) == 3);
  CHECK (mbstowcs (wide, "ab", hide (100)) == 2 && wcscmp (wide, L"ab") == 0);
  CHECK (swprintf (wide, hide (100), L"%d", 12) == 2 && wcschr (wide, '2') == wide + 1);
  CHECK (wcstombs (room, wide, hide (100)) == 2 && strcmp (room, "12") == 0);

  /* libc has room for 32 of these before it allocates.  */
  for (int i = 0; i < 70; i++)
    atexit ([] {});
  for (int i = 0; i < 70; i++)
    __cxxabiv1::__cxa_atexit ([] (void *) {}, nullptr, nullptr);

  /* Literals that the linker might merge, if they had only zeros added.  */
  CHECK (hide ("ab\0\0")[4] == 0 && hide ("ab")[2] == 0);
}

struct alignas (256) aligned { char byte; };

static void
allocate ()
{
  aligned local, *other = new aligned[2];
  CHECK (hide ((uintptr_t) &local) % 256 == 0 && hide ((uintptr_t) other) % 256 == 0);
  delete[] other;
  delete hide (new (std::nothrow) int);
  /* More than the quarantine holds.  */
  for (int i = 0; i < 100; i++)
    {
      char *block = hide ((char *) calloc (1, 1 << 20));
      CHECK (block[i] == 0);
      block[i + 1] = 1;
      free (block);
    }
}

/* None of these is lost.  */
static char *inside, *past_end;
static struct __attribute__ ((packed)) { char first; void **second; } loose;
static thread_local void *of_thread;
static std::string lasting (100, 'x');

int
main (int, char **argv)
{
  leave_frames ();
  use_library ();
  allocate ();
  inside = new char[10] + 5;
  past_end = new char[16] + 16;
  loose.second = new void *(new int);
  of_thread = new int;
  hide (&inside), hide (&past_end), hide (&loose), hide (&of_thread);
  argv[0] = nullptr;
  puts ("clean");
}
