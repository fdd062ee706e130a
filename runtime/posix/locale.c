/* Choosing locales.  There are two, "C" and "C.UTF-8", and each category has
   one or the other.  wasi-libc accepts any name, and gives it C's conventions.

   Its conversions of multibyte characters also ignore uselocale, and read only
   its global locale.  So that variable here holds the locale in force, and
   the linker gives each thread its own.  */

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/posix/layer.h"
#include "runtime/posix/nearest-locale.h"

#define UTF8_NAME "C.UTF-8"

/* libc's form of a locale_t, in which null stands for "C".  */
struct __locale_struct
{
  const struct __locale_map *categories[LC_ALL];
};

extern const struct __locale_map __c_dot_utf8;

/* All of libc's own state starts with its global locale.  */
extern _Thread_local struct __locale_struct locale_in_force __asm__("__libc");

/* A locale, as the mask of the categories that are "C.UTF-8".  */
typedef int choice;

#define ALL_CATEGORIES ((1 << LC_ALL) - 1)
#define REFUSED (-1)

static const char category_names[LC_ALL][sizeof "LC_MONETARY"]
    = { [LC_CTYPE] = "LC_CTYPE",       [LC_NUMERIC] = "LC_NUMERIC",
        [LC_TIME] = "LC_TIME",         [LC_COLLATE] = "LC_COLLATE",
        [LC_MONETARY] = "LC_MONETARY", [LC_MESSAGES] = "LC_MESSAGES" };

static choice global;
static _Thread_local locale_t used = LC_GLOBAL_LOCALE;

/* The objects are few and never change, so none is allocated.  */
static struct __locale_struct objects[ALL_CATEGORIES + 1];

static locale_t
object_of (choice chosen)
{
  for (int i = 0; i < LC_ALL; i++)
    objects[chosen].categories[i] = chosen >> i & 1 ? &__c_dot_utf8 : NULL;
  return &objects[chosen];
}

static choice
choice_of (locale_t locale)
{
  return locale == LC_GLOBAL_LOCALE ? global : locale - objects;
}

static void
enforce (void)
{
  locale_in_force = used == LC_GLOBAL_LOCALE ? *object_of (global) : *used;
}

void
__wasmopt_spread_locale (uintptr_t distance)
{
  if (*(locale_t *) ((uintptr_t) &used + distance) == LC_GLOBAL_LOCALE)
    *(struct __locale_struct *) ((uintptr_t) &locale_in_force + distance)
        = *object_of (global);
}

/* Whether the LENGTH bytes at TEXT are WORD.  */
static bool
spells (const char *text, size_t length, const char *word)
{
  return strncmp (text, word, length) == 0 && !word[length];
}

/* Case and punctuation do not count in the name of an encoding.  */
static bool
spells_utf8 (const char *text, size_t length)
{
  const char *next = "utf8";
  for (size_t i = 0; i < length; i++)
    if (text[i] != '-' && (text[i] | 0x20) != *next++)
      return false;
  return !*next;
}

static bool
spells_c (const char *text, size_t length)
{
  return spells (text, length, "C") || spells (text, length, "POSIX");
}

static bool
is_nearest_to_utf8 (const char *name)
{
  const char *encoding = strchr (name, '.');
  return encoding ? spells_utf8 (encoding + 1,
                                 strchrnul (encoding, '@') - encoding - 1)
                  : !spells_c (name, strlen (name));
}

const char *
__wasmopt_nearest_locale (const char *name)
{
  return is_nearest_to_utf8 (name) ? UTF8_NAME : "C";
}

static bool
environment_wants_utf8 (int category)
{
  const char *variables[] = { "LC_ALL", category_names[category], "LANG" };
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
    {
      const char *name = getenv (variables[i]);
      if (name && *name)
        return is_nearest_to_utf8 (name);
    }
  return true;
}

/* The choice for CATEGORY alone of the LENGTH bytes at NAME.  */
static choice
parse_name (const char *name, size_t length, int category)
{
  if (length == 0)
    return environment_wants_utf8 (category) << category;
  if (spells_c (name, length))
    return 0;
  return name[0] == 'C' && name[1] == '.' && spells_utf8 (name + 2, length - 2)
             ? 1 << category
             : REFUSED;
}

/* Likewise for a list such as "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;...".  */
static choice
parse_list (const char *list, int category)
{
  for (const char *equals; (equals = strchr (list, '='));)
    {
      const char *end = strchrnul (equals, ';');
      if (spells (list, equals - list, category_names[category]))
        return parse_name (equals + 1, end - equals - 1, category);
      list = end + (*end != '\0');
    }
  return REFUSED;
}

/* BASE, with the categories in MASK taken from the locale called NAME.  */
static choice
combine (choice base, int mask, const char *name)
{
  choice chosen = base & ~mask;
  for (int i = 0; i < LC_ALL; i++)
    if (mask >> i & 1)
      chosen |= strchr (name, '=') ? parse_list (name, i)
                                   : parse_name (name, strlen (name), i);
  return chosen;
}

/* The list has the form that std::locale reads and writes.  */
static char *
name_of (choice chosen, int mask)
{
  if ((chosen & mask) == 0)
    return "C";
  if ((chosen & mask) == mask)
    return UTF8_NAME;
  static char list[LC_ALL * (sizeof *category_names + sizeof UTF8_NAME)];
  char *end = list;
  for (int i = 0; i < LC_ALL; i++)
    end = stpcpy (stpcpy (end, category_names[i]),
                  chosen >> i & 1 ? "=" UTF8_NAME ";" : "=C;");
  end[-1] = '\0';
  return list;
}

OFFERED char *
setlocale (int category, const char *name)
{
  if (category < 0 || category > LC_ALL)
    return fail_with_null (EINVAL);
  int mask = category == LC_ALL ? ALL_CATEGORIES : 1 << category;
  if (name)
    {
      choice chosen = combine (global, mask, name);
      if (chosen == REFUSED)
        return fail_with_null (ENOENT);
      global = chosen;
      enforce ();
    }
  return name_of (global, mask);
}

OFFERED locale_t
newlocale (int mask, const char *name, locale_t base)
{
  if (!name)
    return fail_with_null (EINVAL);
  choice chosen = combine (base ? choice_of (base) : 0, mask, name);
  return chosen == REFUSED ? fail_with_null (ENOENT) : object_of (chosen);
}

OFFERED locale_t
duplocale (locale_t locale)
{
  return object_of (choice_of (locale));
}

OFFERED void
freelocale (locale_t)
{
}

OFFERED locale_t
uselocale (locale_t locale)
{
  HOLD_RUNTIME_LOCK;
  locale_t previous = used;
  if (locale)
    {
      used = locale;
      enforce ();
    }
  return previous;
}
