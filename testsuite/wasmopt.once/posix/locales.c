/* Only the locales that exist are accepted, and each is then followed.  */

#include "posix.h"

#include <iconv.h>
#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

static int
converts_utf8 (void)
{
  wchar_t wide = 0;
  mbstate_t state = { 0 };
  int is_utf8 = mbrtowc (&wide, "\303\251", 2, &state) == 2 && wide == 0xe9;
  char bytes[8];
  CHECK (is_utf8 == (wcrtomb (bytes, 0x20ac, NULL) == 3));
  CHECK (is_utf8 == (MB_CUR_MAX > 1));
  CHECK (is_utf8 == SAME (nl_langinfo (CODESET), "UTF-8"));
  return is_utf8;
}

static void
check_names (void)
{
  CHECK (SAME (setlocale (LC_ALL, NULL), "C") && !converts_utf8 ());
  CHECK (setlocale (LC_ALL, "C.utf8") && converts_utf8 ());
  CHECK (SAME (setlocale (LC_ALL, "POSIX"), "C") && !converts_utf8 ());
  CHECK (SAME (setlocale (LC_ALL, "C.UTF-8"), "C.UTF-8") && converts_utf8 ());

  const char *others[]
      = { "no_SUCH.locale", "xx_XX.UTF-8", "c",       "C.",  "C.UTF-16",
          "C.UTF-88",       "UTF-8",       "POSIXLY", "../C", "LC_CTYPE=C" };
  for (size_t i = 0; i < COUNT (others); i++)
    {
      CHECK_CASE (!setlocale (LC_ALL, others[i]), "%s", others[i]);
      CHECK (!setlocale (LC_NUMERIC, others[i]));
      CHECK (!newlocale (LC_ALL_MASK, others[i], NULL));
      CHECK (SAME (setlocale (LC_ALL, NULL), "C.UTF-8"));
    }
  CHECK_GIVES (NULL, ENOENT, newlocale (LC_TIME_MASK, "xx_XX", NULL));
  CHECK (!setlocale (-1, "C") && !setlocale (99, NULL));

  /* The name of a mixture restores it.  */
  CHECK (SAME (setlocale (LC_NUMERIC, "C"), "C"));
  char *mixture = strdup (setlocale (LC_ALL, NULL));
  CHECK (strstr (mixture, "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;") == mixture);
  CHECK (setlocale (LC_ALL, "C") && SAME (setlocale (LC_ALL, mixture), mixture));
  CHECK (converts_utf8 () && SAME (setlocale (LC_NUMERIC, NULL), "C"));
}

static void
check_objects (void)
{
  CHECK (setlocale (LC_ALL, "C"));
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  CHECK (uselocale (utf8) == LC_GLOBAL_LOCALE && converts_utf8 ());
  CHECK (SAME (setlocale (LC_ALL, NULL), "C"));
  CHECK (setlocale (LC_ALL, "C") && converts_utf8 ());
  CHECK (uselocale (NULL) == utf8 && uselocale (LC_GLOBAL_LOCALE) == utf8);
  CHECK (!converts_utf8 ());

  /* What the mask leaves out comes from the base, or else from "C".  */
  CHECK (setlocale (LC_ALL, "C.UTF-8") && setenv ("LC_ALL", "C.UTF-8", 1) == 0);
  locale_t copy = duplocale (LC_GLOBAL_LOCALE);
  CHECK (uselocale (newlocale (LC_TIME_MASK, "C", NULL)) && !converts_utf8 ());
  CHECK (setlocale (LC_ALL, "C"));
  copy = newlocale (LC_TIME_MASK, "C", copy);
  CHECK (uselocale (copy) && converts_utf8 ());
  uselocale (LC_GLOBAL_LOCALE);
  freelocale (copy);
  CHECK (SAME (nl_langinfo_l (CODESET, utf8), "UTF-8"));
}

static int
environment_gives_utf8 (const char *all, const char *type, const char *language)
{
  setenv ("LC_ALL", all, 1);
  setenv ("LC_CTYPE", type, 1);
  setenv ("LANG", language, 1);
  CHECK (setlocale (LC_ALL, ""));
  return converts_utf8 ();
}

/* iconv takes no notice of the locale.  */
static void
check_iconv (const char *to, const char *from, char *text, const char *expected)
{
  char result[8] = "", *end = result;
  size_t left = strlen (text), room = sizeof result;
  CHECK (setlocale (LC_ALL, "C"));
  CHECK (iconv (iconv_open (to, from), &text, &left, &end, &room) == 0);
  CHECK (SAME (result, expected) && MB_CUR_MAX == 1);
}

/* It stops with ERROR after TAKEN of the SIZE bytes of TEXT.  */
static void
check_iconv_stops (const char *from, char *text, size_t size, size_t room, int error,
                   size_t taken, const char *expected)
{
  char result[8] = "", *end = result, *next = text;
  size_t left = size;
  CHECK (iconv (iconv_open ("ISO-8859-1", from), &next, &left, &end, &room) == (size_t) -1);
  CHECK (errno == error && next == text + taken && left == size - taken);
  CHECK (SAME (result, expected) && end == result + strlen (expected));
}

/* TEXT becomes the bytes of the literal EXPECTED, and then ERROR if that is not 0.  */
#define CHECK_ENCODING(to, text, expected, error)                          \
  do                                                                       \
    {                                                                      \
      char result[24], *end = result, *next = text;                        \
      size_t left = sizeof text - 1, room = sizeof result;                 \
      iconv_t conversion = iconv_open (to, "UTF-8");                       \
      CHECK ((iconv (conversion, &next, &left, &end, &room) ? errno : 0) == error); \
      CHECK (end - result == sizeof expected - 1);                         \
      CHECK (!memcmp (result, expected, end - result) && !iconv_close (conversion)); \
    }                                                                      \
  while (0)

static void
check_encodings (void)
{
  CHECK_ENCODING ("UTF-16", "a\U0001F600", "\377\376a\0\x3d\xd8\0\xde", 0);
  CHECK_ENCODING ("UTF-16", "\377", "", EILSEQ);
  CHECK_ENCODING ("utf32", "a", "\377\376\0\0a\0\0\0", 0);
  CHECK_ENCODING ("UCS-2", "a\u00d8\ufffd\U0001F600b", "a\0\xd8\0\xfd\xff", EILSEQ);
  CHECK_ENCODING ("UCS-2BE", "ab\U0001F600", "\0a\0b", EILSEQ);
  CHECK_ENCODING ("IBM1047", "a*b\u20ac", "\x81\x5c\x82", EILSEQ);
  CHECK_GIVES ((iconv_t) -1, EINVAL, iconv_open ("UTF-16X", "UTF-8"));
}

/* SIZE bytes of TEXT give EXPECTED, and again after a reset.  */
static void
check_decoding (const char *from, char *text, size_t size, const char *expected)
{
  iconv_t conversion = iconv_open ("UTF-8", from);
  for (int round = 0; round < 2; round++)
    {
      char result[8] = "", *end = result, *next = text;
      size_t left = size, room = sizeof result - 1;
      CHECK (iconv (conversion, &next, &left, &end, &room) == 0 && SAME (result, expected));
      CHECK (iconv (conversion, NULL, NULL, NULL, NULL) == 0);
    }
  CHECK (!iconv_close (conversion));
}

static void
check_decodings (void)
{
  check_decoding ("UTF-16", "a\0b\0", 4, "ab");
  check_decoding ("UTF-16", "\377\376a\0", 4, "a");
  check_decoding ("UTF-16", "\376\377\0a", 4, "a");
  check_decoding ("UTF-32", "a\0\0\0", 4, "a");
  check_decoding ("UTF-32", "\0\0\376\377\0\0\0a", 8, "a");
  check_decoding ("ISO-2022-JP", "a\033$B$\"", 6, "a\343\201\202");
  check_iconv_stops ("UCS-2", "a\0\x3d\xd8", 4, 7, EILSEQ, 2, "a");
  CHECK_GIVES ((size_t) -1, EBADF, iconv ((iconv_t) -1, NULL, NULL, NULL, NULL));
}

int
main (void)
{
  check_names ();
  check_objects ();
  check_encodings ();
  check_decodings ();
  check_iconv ("UTF-8", "ISO-8859-1", "\304r", "\303\204r");
  check_iconv ("ISO-8859-1", "UTF-8", "\303\204r", "\304r");
  check_iconv ("UTF-8", "ISO-2022-JP", "a*\033$B$\"\033(B*", "a*\343\201\202*");
  check_iconv_stops ("UTF-8", "*\303\204\342\202\254a", 7, 7, EILSEQ, 3, "*\304");
  check_iconv_stops ("UTF-16", "\377\376a\0\254\040", 6, 7, EILSEQ, 4, "a");
  check_iconv_stops ("UTF-8", "a\342\202", 3, 7, EINVAL, 1, "a");
  check_iconv_stops ("UTF-8", "a\303\204", 3, 1, E2BIG, 1, "a");
  CHECK (!environment_gives_utf8 ("C", "C.UTF-8", "C.UTF-8"));
  CHECK (!environment_gives_utf8 ("", "POSIX", "C.UTF-8"));
  CHECK (environment_gives_utf8 ("", "C.UTF-8", "C"));
  CHECK (environment_gives_utf8 ("", "", "C.UTF-8"));
#ifdef __wasi__
  /* The nearest locale stands in for one that does not exist.  */
  CHECK (environment_gives_utf8 ("", "", ""));
  CHECK (environment_gives_utf8 ("sr_RS.utf8@latin", "", ""));
  CHECK (SAME (setlocale (LC_NUMERIC, NULL), "C.UTF-8"));
  CHECK (!environment_gives_utf8 ("de_DE.ISO-8859-1", "", ""));
  CHECK (!setlocale (LC_ALL, "en_US.UTF-8"));
#endif
}
