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

#include "runtime/posix/layer.h"

#define RUN_BYTES 64
#define ESCAPE 0x1b
/* Of the upper byte of a pair's first half.  */
#define SURROGATE 0xd8
#define SURROGATE_MASK 0xfc

/* What libc would take in another order than glibc does, or write with a
   loss.  */
static const struct unicode_form
{
  const char *name;
  /* What libc is told to write, to read, and to read after a swapped mark.  */
  const char *written, *read, *swapped;
  unsigned char mark_size; /* Of the byte-order mark that it starts with.  */
  bool lacks_pairs;
} unicode_forms[]
    = { { "utf16", "UTF-16LE", "UTF-16LE", "UTF-16BE", 2, false },
        { "utf32", "UTF-32LE", "UTF-32LE", "UTF-32BE", 4, false },
        { "ucs2", "UTF-16LE", "UCS-2LE", NULL, 0, true },
        { "ucs2le", "UTF-16LE", "UCS-2LE", NULL, 0, true },
        { "ucs2be", "UTF-16BE", "UCS-2BE", NULL, 0, true },
        { NULL } };

/* UTF-32's byte-order marks.  UTF-16's are the halves that are not zero.  */
static const char little_mark[4] = "\377\376\0",
                  big_mark[4] = { 0, 0, '\376', '\377' };

struct conversion
{
  iconv_t inner[2]; /* The second is for input after a swapped mark.  */
  const struct unicode_form *form, *source;
  bool is_swapped, has_read, has_written;
  char substitute; /* The output's `*'.  */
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
  draft->replaced = iconv (conversion->inner[conversion->is_swapped], &next,
                           &size, &end, &room);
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

/* Return 0 or an error, as the next does.  */
static int
read_mark (struct conversion *conversion, char **in, size_t *in_left)
{
  size_t size = conversion->source->mark_size;
  if (conversion->has_read || !size || !*in_left)
    return 0;
  if (*in_left < size)
    return EINVAL;
  conversion->has_read = true;
  bool is_big = !memcmp (*in, big_mark + sizeof big_mark - size, size);
  if (is_big || !memcmp (*in, little_mark, size))
    {
      conversion->is_swapped = is_big;
      *in += size;
      *in_left -= size;
    }
  return 0;
}

/* The mark waits until IN has a character to follow it.  */
static int
write_mark (struct conversion *conversion, char *in, size_t in_left,
            char **out, size_t *out_left)
{
  size_t size = conversion->form->mark_size;
  if (conversion->has_written || !size || !in_left)
    return 0;
  struct draft draft;
  int error = draft_one (conversion, in, in_left, RUN_BYTES, &draft);
  if (error || *out_left < size)
    return error ? error : E2BIG;
  *out = mempcpy (*out, little_mark, size);
  *out_left -= size;
  conversion->has_written = true;
  return 0;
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
  const char *written = form->name ? form->written : to;
  iconv_t inner = iconv_open (written, source->name ? source->read : from);
  if (inner == (iconv_t) -1)
    {
      free (conversion);
      return inner;
    }
  /* libc allocates nothing for a fixed order, so this cannot fail now.  */
  iconv_t swapped
      = source->swapped ? iconv_open (written, source->swapped) : NULL;
  *conversion = (struct conversion){
    { inner, swapped }, form, source, .substitute = find_substitute (to)
  };
  return conversion;
}

int
__wasmopt_iconv_close (iconv_t handle)
{
  if (handle == (iconv_t) -1)
    return fail (EBADF);
  struct conversion *conversion = handle;
  iconv_close (conversion->inner[0]);
  if (conversion->source->swapped)
    iconv_close (conversion->inner[1]);
  free (conversion);
  return 0;
}

size_t
__wasmopt_iconv (iconv_t handle, char **in, size_t *in_left, char **out,
                 size_t *out_left)
{
  struct conversion *conversion = handle;
  if (handle == (iconv_t) -1)
    return (size_t) fail (EBADF);
  if (!in || !*in)
    {
      conversion->has_read = conversion->has_written = false;
      /* libc ignores a reset, but only ISO-2022-JP has a state there.  */
      struct draft draft;
      int outer_error = errno;
      make_draft (conversion, (char[]){ ESCAPE, '(', 'B' }, 3, 0, &draft);
      errno = outer_error;
      return 0;
    }
  int outer_error = errno;
  size_t replaced = 0;
  locale_t own = uselocale (newlocale (LC_CTYPE_MASK, "C.UTF-8", 0));
  int error = read_mark (conversion, in, in_left);
  if (!error)
    error = write_mark (conversion, *in, *in_left, out, out_left);

  /* Single characters alternate with runs.  */
  for (bool is_run = false; !error && *in_left; is_run = !is_run)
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
