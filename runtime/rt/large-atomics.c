/* Atomic operations on objects of any size, for one thread.  Their names are
   those of GCC's builtins, which C cannot define.  */

#include <stdbool.h>
#include <string.h>

void load (size_t size, void *object, void *result,
           int order) __asm__("__atomic_load");
void store (size_t size, void *object, void *value,
            int order) __asm__("__atomic_store");
void exchange (size_t size, char *object, const char *value, char *result,
               int order) __asm__("__atomic_exchange");
bool compare_exchange (size_t size, void *object, void *expected,
                       void *desired, int success,
                       int failure) __asm__("__atomic_compare_exchange");

void
load (size_t size, void *object, void *result, int order)
{
  (void) order;
  memmove (result, object, size);
}

void
store (size_t size, void *object, void *value, int order)
{
  (void) order;
  memmove (object, value, size);
}

/* VALUE and RESULT may be one.  */

void
exchange (size_t size, char *object, const char *value, char *result,
          int order)
{
  (void) order;
  for (size_t i = 0; i < size; i++)
    {
      char old = object[i];
      object[i] = value[i];
      result[i] = old;
    }
}

bool
compare_exchange (size_t size, void *object, void *expected, void *desired,
                  int success, int failure)
{
  (void) success;
  (void) failure;
  bool equal = memcmp (object, expected, size) == 0;
  memmove (equal ? object : expected, equal ? desired : object, size);
  return equal;
}
