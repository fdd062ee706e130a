/* -fsanitize=vptr: whether an object has the class that code takes it for.  It
   reads the type information of the Itanium C++ ABI.  */

#include <stdlib.h>
#include <string.h>

#include "runtime/sanitizers/undefined/undefined.h"

#define CACHE_SIZE 128

enum
{
  BASE_IS_VIRTUAL = 1,
  BASE_OFFSET_SHIFT = 8
};

struct class
{
  const void *const *kind;
  const char *name;
  union
  {
    const struct class *only_base;
    struct
    {
      unsigned flags, base_count;
    };
  };
  struct
  {
    const struct class *class;
    long placement;
  } bases[];
};

/* What lies before the place in a table that objects point to.  */
struct prefix
{
  ptrdiff_t to_whole;
  const struct class *class;
};

/* The tables of the three kinds of class.  */
extern const void *const
    without_base[] __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
extern const void *const
    with_one_base[] __asm__("_ZTVN10__cxxabiv120__si_class_type_infoE");
extern const void *const
    with_bases[] __asm__("_ZTVN10__cxxabiv121__vmi_class_type_infoE");

char *__cxa_demangle (const char *name, char *buffer, size_t *size,
                      int *status);

/* Code looks here first, for the hash of a table and a class.  */
uintptr_t __ubsan_vptr_type_cache[CACHE_SIZE];

static bool
is_kind (const struct class *class, const void *const *table)
{
  return class->kind == table + sizeof (struct prefix) / sizeof *table;
}

/* Null unless OBJECT starts with a pointer to a class's table.  */

static const struct prefix *
prefix_of (uintptr_t object)
{
  if (object < PAGESIZE || !is_in_memory (object)
      || !is_in_memory (object + sizeof object - 1)
      || !is_in_data (*(uintptr_t *) object - sizeof (struct prefix)))
    return NULL;
  const struct prefix *prefix = *(const struct prefix **) object - 1;
  const struct class *class = prefix->class;
  return is_in_data ((uintptr_t) class)
                 && (is_kind (class, without_base)
                     || is_kind (class, with_one_base)
                     || is_kind (class, with_bases))
             ? prefix
             : NULL;
}

/* The outermost class at ADDRESS in the object of CLASS at START; or if there
   is a WANTED one, that.  Null if there is none.  */

static const struct class *
find_part (const struct class *class, uintptr_t start, uintptr_t address,
           const struct class *wanted)
{
  if (start == address
      && (!wanted || class == wanted
          || (*class->name != '*' && strcmp (class->name, wanted->name) == 0)))
    return class;
  if (is_kind (class, with_one_base))
    return find_part (class->only_base, start, address, wanted);
  const struct class *found = NULL;
  for (unsigned i = 0;
       !found && is_kind (class, with_bases) && i < class->base_count; i++)
    {
      long placement = class->bases[i].placement;
      ptrdiff_t offset = placement >> BASE_OFFSET_SHIFT;
      if (placement & BASE_IS_VIRTUAL)
        {
          if (!prefix_of (start))
            continue;
          offset = *(const ptrdiff_t *) (*(const char **) start + offset);
        }
      found
          = find_part (class->bases[i].class, start + offset, address, wanted);
    }
  return found;
}

static void
say_class (const char *before, const struct class *class)
{
  const char *name = class->name + (*class->name == '*');
  char *plain = __cxa_demangle (name, NULL, NULL, NULL);
  say ("%s'%s'", before, plain ?: name);
  free (plain);
}

static void
describe (uintptr_t object, const struct prefix *prefix)
{
  if (!prefix)
    {
      say ("0x%08lx: note: object has invalid vptr\n", object);
      if (say_memory (object, object))
        say ("invalid vptr\n");
      return;
    }
  uintptr_t whole = object + prefix->to_whole;
  const struct class *part = find_part (prefix->class, whole, object, NULL);
  say ("0x%08lx: note: object is ", whole);
  if (whole != object)
    say ("base class subobject at offset %td within object ",
         -prefix->to_whole);
  say_class ("of type ", prefix->class);
  say ("\n");
  if (!say_memory (whole, object))
    return;
  say_class ("vptr for ", part ?: prefix->class);
  if (part && whole != object)
    say_class (" base class of ", prefix->class);
  say ("\n");
}

struct class_use
{
  struct location where;
  const struct type *type;
  const struct class *class;
  uint8_t use;
};

/* Return whether it has reported a fault.  */

static bool
check (struct class_use *data, uintptr_t object, uintptr_t hash)
{
  const struct prefix *prefix = prefix_of (object);
  const struct prefix *whole
      = prefix ? prefix_of (object + prefix->to_whole) : NULL;
  /* Another part is being built or destroyed, so the layout cannot be read. */
  if (prefix && (!whole || whole->class != prefix->class))
    return false;
  if (prefix
      && find_part (prefix->class, object + prefix->to_whole, object,
                    data->class))
    {
      __ubsan_vptr_type_cache[hash % CACHE_SIZE] = hash;
      return false;
    }
  /* A class from code without type information cannot be checked.  */
  if (!prefix && object >= PAGESIZE && is_in_memory (object))
    {
      const struct prefix *bare = *(const struct prefix **) object - 1;
      if (is_in_data ((uintptr_t) bare) && !bare->class && bare->to_whole <= 0)
        return false;
    }
  if (!begin_error (&data->where, "vptr_check"))
    return false;
  say ("%s address 0x%08lx which does not point to an object of type %s\n",
       name_of_use (data->use), object, data->type->name);
  describe (object, prefix);
  end_error ();
  return true;
}

void
__ubsan_handle_dynamic_type_cache_miss (struct class_use *data,
                                        uintptr_t object, uintptr_t hash)
{
  check (data, object, hash);
}

void
__ubsan_handle_dynamic_type_cache_miss_abort (struct class_use *data,
                                              uintptr_t object, uintptr_t hash)
{
  if (check (data, object, hash))
    die ();
}
