/* iconv in any locale, and with no loss.  wasi-libc's reads and writes UTF-8
   by the locale in force, so in "C" it would drop what is not ASCII.  It also
   writes `*' for a character that the output's encoding lacks, where glibc
   stops.  The linker binds the program's calls to this.  */

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

#define RUN_BYTES 64
#define ESCAPE 0x1b

/* What libc has made of some input, before the caller gets it.  */
struct draft
{
  size_t taken, size, replaced;
  _Alignas(int) char bytes[4 * RUN_BYTES];
};

/* Convert SIZE bytes at IN into at most ROOM.  Return 0 or an error.  */
static int
make_draft (iconv_t conversion, char *in, size_t size, size_t room,
            struct draft *draft)
{
  char *next = in, *end = draft->bytes;
  room = MIN (room, sizeof draft->bytes);
  draft->replaced = iconv (conversion, &next, &size, &end, &room);
  draft->taken = next - in;
  draft->size = end - draft->bytes;
  return draft->replaced == (size_t) -1 ? errno : 0;
}

/* Take one character or shift, so that the count of replacements is about that
   one.  Shift JIS's yen sign and overline count too, and may pass.  */
static int
draft_one (iconv_t conversion, char *in, size_t left, size_t room,
           struct draft *draft)
{
  int error = EINVAL;
  for (size_t size = 1; error == EINVAL && size <= left; size++)
    error = make_draft (conversion, in, size, room, draft);
  return !error && draft->replaced && *draft->bytes == '*' ? EILSEQ : error;
}

/* For speed, take as much as cannot hold a replacement.  That may need a
   second try, so it stops before any escape that would change the state.  */
static void
draft_run (iconv_t conversion, char *in, size_t left, size_t room,
           struct draft *draft)
{
  size_t size = MIN (left, RUN_BYTES);
  const char *escape = memchr (in, ESCAPE, size);
  size = escape ? (size_t) (escape - in) : size;
  make_draft (conversion, in, size, room, draft);
  for (size_t i = 0; i < draft->size; i++)
    if (draft->bytes[i] == '*' || draft->bytes[i] == '\\'
        || draft->bytes[i] == '~')
      make_draft (conversion, in, size, i, draft);
  draft->replaced = 0;
}

size_t __wasmopt_iconv (iconv_t conversion, char **in, size_t *in_left,
                        char **out, size_t *out_left);

size_t
__wasmopt_iconv (iconv_t conversion, char **in, size_t *in_left, char **out,
                 size_t *out_left)
{
  if (!in || !*in)
    return iconv (conversion, in, in_left, out, out_left);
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
