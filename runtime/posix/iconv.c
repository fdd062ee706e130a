/* iconv in any locale, and with no loss.  wasi-libc's reads and writes UTF-8
   by the locale in force, so in "C" it would drop what is not ASCII.  It also
   writes a substitute for a character that the output's encoding lacks, where
   glibc stops.  The linker binds the program's calls to these.  */

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define RUN_BYTES 64
#define ESCAPE 0x1b
/* Of the upper byte of a pair's first half.  */
#define SURROGATE 0xd8
#define SURROGATE_MASK 0xfc

/* What libc would write in another order than glibc does, or with a loss.  */
static const struct unicode_form
{
  const char *name, *stand_in;
  unsigned char mark_size; /* Of the byte-order mark that it starts with.  */
  bool lacks_pairs;
} unicode_forms[]
    = { { "utf16", "UTF-16LE", 2, false }, { "utf32", "UTF-32LE", 4, false },
        { "ucs2", "UTF-16LE", 0, true },   { "ucs2le", "UTF-16LE", 0, true },
        { "ucs2be", "UTF-16BE", 0, true }, { NULL } };

struct conversion
{
  iconv_t inner;
  const struct unicode_form *form;
  unsigned char mark_size; /* Until it is written.  */
  char substitute;         /* The output's `*'.  */
};

/* What libc has made of some input, before the caller gets it.  */
struct draft
{
  size_t taken, size, replaced;
  _Alignas(int) char bytes[4 * RUN_BYTES];
};

/* Convert SIZE bytes at IN into at most ROOM.  Return 0 or an error.  */
static int
make_draft (const struct conversion *conversion, char *in, size_t size,
            size_t room, struct draft *draft)
{
  char *next = in, *end = draft->bytes;
  room = MIN (room, sizeof draft->bytes);
  draft->replaced = iconv (conversion->inner, &next, &size, &end, &room);
  draft->taken = next - in;
  draft->size = end - draft->bytes;
  return draft->replaced == (size_t) -1 ? errno : 0;
}

/* Take one character or shift, so that the count of replacements is about that
   one.  Shift JIS's yen sign and overline count too, and may pass.  */
static int
draft_one (const struct conversion *conversion, char *in, size_t left,
           size_t room, struct draft *draft)
{
  int error = EINVAL;
  for (size_t size = 1; error == EINVAL && size <= left; size++)
    error = make_draft (conversion, in, size, room, draft);
  if (error)
    return error;
  bool is_lacking
      = conversion->form->lacks_pairs
            ? draft->size > 2
            : draft->replaced && *draft->bytes == conversion->substitute;
  return is_lacking ? EILSEQ : 0;
}

/* For speed, take as much as cannot hold a replacement.  That may need a
   second try, so it stops before any escape that would change the state.  */
static void
draft_run (const struct conversion *conversion, char *in, size_t left,
           size_t room, struct draft *draft)
{
  size_t size = MIN (left, RUN_BYTES);
  const char *escape = memchr (in, ESCAPE, size);
  size = escape ? (size_t) (escape - in) : size;
  make_draft (conversion, in, size, room, draft);
  for (size_t i = 0; i < draft->size; i++)
    if (conversion->form->lacks_pairs
            ? (draft->bytes[i] & SURROGATE_MASK) == SURROGATE
            : draft->bytes[i] == conversion->substitute
                  || draft->bytes[i] == '\\' || draft->bytes[i] == '~')
      make_draft (conversion, in, size, i, draft);
  draft->replaced = 0;
}

/* Its row, or the empty last.  Only letters and digits count in a name.  */
static const struct unicode_form *
find_form (const char *name)
{
  const struct unicode_form *form = unicode_forms;
  for (; form->name; form++)
    {
      const char *next = name, *wanted = form->name;
      while (*next && (!isalnum (*next) || tolower (*next) == *wanted))
        wanted += !!isalnum (*next++);
      if (!*next && !*wanted)
        break;
    }
  return form;
}

static char
find_substitute (const char *encoding)
{
  char star = '*', bytes[4] = "*", *in = &star, *out = bytes;
  iconv_t probe = iconv_open (encoding, "ASCII");
  iconv (probe, &in, &(size_t){ 1 }, &out, &(size_t){ sizeof bytes });
  iconv_close (probe);
  return out == bytes + 1 ? *bytes : star;
}

iconv_t __wasmopt_iconv_open (const char *to, const char *from);
int __wasmopt_iconv_close (iconv_t handle);
size_t __wasmopt_iconv (iconv_t handle, char **in, size_t *in_left, char **out,
                        size_t *out_left);

iconv_t
__wasmopt_iconv_open (const char *to, const char *from)
{
  const struct unicode_form *form = find_form (to), *source = find_form (from);
  struct conversion *conversion = malloc (sizeof *conversion);
  if (!conversion)
    return (iconv_t) -1;
  iconv_t inner = iconv_open (form->name ? form->stand_in : to,
                              source->lacks_pairs ? source->stand_in : from);
  if (inner == (iconv_t) -1)
    {
      free (conversion);
      return inner;
    }
  *conversion = (struct conversion){ inner, form, form->mark_size,
                                     find_substitute (to) };
  return conversion;
}

int
__wasmopt_iconv_close (iconv_t handle)
{
  if (handle == (iconv_t) -1)
    {
      errno = EBADF;
      return -1;
    }
  iconv_close (((struct conversion *) handle)->inner);
  free (handle);
  return 0;
}

size_t
__wasmopt_iconv (iconv_t handle, char **in, size_t *in_left, char **out,
                 size_t *out_left)
{
  struct conversion *conversion = handle;
  if (!in || !*in)
    {
      conversion->mark_size = conversion->form->mark_size;
      return iconv (conversion->inner, in, in_left, out, out_left);
    }
  if (*in_left && conversion->mark_size)
    {
      if (*out_left < conversion->mark_size)
        {
          errno = E2BIG;
          return (size_t) -1;
        }
      *out = mempcpy (*out, "\377\376\0", conversion->mark_size);
      *out_left -= conversion->mark_size;
      conversion->mark_size = 0;
    }
  int error = 0, outer_error = errno;
  size_t replaced = 0;
  locale_t own = uselocale (newlocale (LC_CTYPE_MASK, "C.UTF-8", 0));

  /* Single characters alternate with runs, and take any byte-order mark.  */
  for (bool is_run = false; *in_left; is_run = !is_run)
    {
      struct draft draft;
      if (is_run)
        draft_run (conversion, *in, *in_left, *out_left, &draft);
      else if ((error
                = draft_one (conversion, *in, *in_left, *out_left, &draft)))
        break;
      *in += draft.taken;
      *in_left -= draft.taken;
      *out = mempcpy (*out, draft.bytes, draft.size);
      *out_left -= draft.size;
      replaced += draft.replaced;
    }
  freelocale (uselocale (own));
  errno = error ? error : outer_error;
  return error ? (size_t) -1 : replaced;
}
