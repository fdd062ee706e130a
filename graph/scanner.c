/* Cutting graph text into tokens, for the parser.  */

#include "graph/scanner.h"

#include <inttypes.h>
#include <libiberty/safe-ctype.h>
#include <math.h>
#include <stdarg.h>

void
wo_fail_at (struct wo_scanner *scanner, const struct wo_token *token,
            const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *message = xvasprintf (format, arguments);
  va_end (arguments);
  scanner->error
      = xasprintf ("%u:%u: %s", token->line, token->column, message);
  free (message);
  longjmp (scanner->on_error, 1);
}

void
wo_fail_expecting (struct wo_scanner *scanner, const char *description)
{
  const struct wo_token *token = &scanner->token;
  int kind = token->kind;
  const char *found = kind == WO_TOKEN_END      ? "the end of the file"
                      : kind == '\n'            ? "the end of the line"
                      : kind == WO_TOKEN_STRING ? "a string"
                      : kind == WO_TOKEN_SYMBOL ? "a symbol"
                                                : NULL;
  if (found)
    wo_fail_at (scanner, token, "expected %s, found %s", description, found);
  wo_fail_at (scanner, token, "expected %s, found '%s%.40s'", description,
              kind == WO_TOKEN_VALUE ? "%" : "", token->text);
}

/* The character AHEAD places on, or 0 past the end.  */

static char
peek (const struct wo_scanner *scanner, unsigned ahead)
{
  return scanner->end - scanner->at > ahead ? scanner->at[ahead] : 0;
}

static void
keep (struct wo_scanner *scanner, unsigned count)
{
  obstack_grow (&scanner->storage, scanner->at, count);
  scanner->at += count;
}

static unsigned
digit_value (char digit)
{
  return ISDIGIT (digit) ? digit - '0' : TOLOWER (digit) - 'a' + 10;
}

static void
scan_name (struct wo_scanner *scanner)
{
  if (!ISIDNUM (peek (scanner, 0)) && peek (scanner, 0) != '.')
    wo_fail_at (scanner, &scanner->token, "expected a name after '%c'",
                scanner->at[-1]);
  while (ISIDNUM (peek (scanner, 0)) || peek (scanner, 0) == '.')
    keep (scanner, 1);
}

static void
scan_number (struct wo_scanner *scanner)
{
  do
    keep (scanner, 1);
  while (ISALNUM (peek (scanner, 0)) || peek (scanner, 0) == '.'
         || (scanner->at[-1] == 'e'
             && (peek (scanner, 0) == '-' || peek (scanner, 0) == '+')));
}

static void
scan_string (struct wo_scanner *scanner)
{
  for (scanner->at++; peek (scanner, 0) != '"';)
    if (!peek (scanner, 0) || peek (scanner, 0) == '\n')
      wo_fail_at (scanner, &scanner->token, "this string has no end");
    else if (peek (scanner, 0) != '\\')
      keep (scanner, 1);
    else if (!ISXDIGIT (peek (scanner, 1)) || !ISXDIGIT (peek (scanner, 2)))
      wo_fail_at (scanner, &scanner->token,
                  "a backslash in a string needs two hexadecimal digits");
    else
      {
        obstack_1grow (&scanner->storage, digit_value (scanner->at[1]) * 16
                                              + digit_value (scanner->at[2]));
        scanner->at += 3;
      }
  scanner->at++;
}

static int
scan_punctuation (struct wo_scanner *scanner)
{
  unsigned char first = *scanner->at;
  bool is_arrow = first == '-' && peek (scanner, 1) == '>';
  bool is_ellipsis
      = first == '.' && peek (scanner, 1) == '.' && peek (scanner, 2) == '.';
  if (first != '\n' && !ISPRINT (first))
    wo_fail_at (scanner, &scanner->token, "stray byte 0x%02x", first);
  keep (scanner, is_arrow ? 2 : is_ellipsis ? 3 : 1);
  if (first == '\n')
    {
      scanner->line++;
      scanner->line_start = scanner->at;
    }
  return is_arrow ? WO_TOKEN_ARROW : is_ellipsis ? WO_TOKEN_ELLIPSIS : first;
}

static int
scan_token (struct wo_scanner *scanner)
{
  char first = peek (scanner, 0);
  if (scanner->at == scanner->end)
    return WO_TOKEN_END;
  if (ISDIGIT (first)
      || ((first == '-' || first == '+') && ISDIGIT (peek (scanner, 1))))
    {
      scan_number (scanner);
      return WO_TOKEN_NUMBER;
    }
  if (first == '"' || (first == '@' && peek (scanner, 1) == '"'))
    {
      scanner->at += first == '@';
      scan_string (scanner);
      return first == '@' ? WO_TOKEN_SYMBOL : WO_TOKEN_STRING;
    }
  if (first != '%' && first != '@' && !ISIDST (first))
    return scan_punctuation (scanner);
  scanner->at += !ISIDST (first);
  scan_name (scanner);
  return first == '%'   ? WO_TOKEN_VALUE
         : first == '@' ? WO_TOKEN_SYMBOL
                        : WO_TOKEN_WORD;
}

struct wo_token
wo_take (struct wo_scanner *scanner)
{
  struct wo_token taken = scanner->token, *next = &scanner->token;
  while (ISBLANK (peek (scanner, 0)) || peek (scanner, 0) == '\r')
    scanner->at++;
  if (peek (scanner, 0) == ';')
    while (scanner->at < scanner->end && *scanner->at != '\n')
      scanner->at++;
  next->line = scanner->line;
  next->column = scanner->at - scanner->line_start + 1;
  next->kind = scan_token (scanner);
  next->size = obstack_object_size (&scanner->storage);
  next->text = obstack_copy0 (&scanner->storage, "", 0);
  return taken;
}

bool
wo_accept (struct wo_scanner *scanner, int kind)
{
  if (scanner->token.kind != kind)
    return false;
  wo_take (scanner);
  return true;
}

bool
wo_accept_word (struct wo_scanner *scanner, const char *word)
{
  return strcmp (scanner->token.text, word) == 0
         && wo_accept (scanner, WO_TOKEN_WORD);
}

bool
wo_accept_key (struct wo_scanner *scanner, const char *key)
{
  if (!wo_accept_word (scanner, key))
    return false;
  wo_expect (scanner, '=', "'='");
  return true;
}

struct wo_token
wo_expect (struct wo_scanner *scanner, int kind, const char *description)
{
  if (scanner->token.kind != kind)
    wo_fail_expecting (scanner, description);
  return wo_take (scanner);
}

unsigned __int128
wo_token_bits (struct wo_scanner *scanner, const struct wo_token *token,
               unsigned width)
{
  const char *at = token->text;
  bool negative = *at == '-';
  at += !ISDIGIT (*at);
  unsigned base = at[0] == '0' && at[1] == 'x' ? 16 : 10;
  at += base == 16 ? 2 : 0;
  unsigned __int128 most = ~(unsigned __int128) 0 >> (128 - width), bits = 0;
  if (negative)
    most = most / 2 + 1;
  do
    {
      if (!ISXDIGIT (*at) || digit_value (*at) >= base)
        wo_fail_at (scanner, token, "'%.40s' is not an integer", token->text);
      if (bits > (most - digit_value (*at)) / base)
        wo_fail_at (scanner, token, "'%.40s' does not fit %u bits",
                    token->text, width);
      bits = bits * base + digit_value (*at);
    }
  while (*++at);
  return negative ? -bits : bits;
}

uint64_t
wo_expect_unsigned (struct wo_scanner *scanner, uint64_t most)
{
  struct wo_token token = wo_expect (scanner, WO_TOKEN_NUMBER, "a number");
  unsigned __int128 number = wo_token_bits (scanner, &token, 128);
  if (number > most)
    wo_fail_at (scanner, &token,
                "expected a number from 0 to %" PRIu64 ", found '%.40s'", most,
                token.text);
  return number;
}

double
wo_token_real (struct wo_scanner *scanner, const struct wo_token *token,
               bool is_single)
{
  char *end;
  double number
      = is_single ? strtof (token->text, &end) : strtod (token->text, &end);
  if (*end || !isfinite (number))
    wo_fail_at (scanner, token, "'%.40s' is not a finite number", token->text);
  return number;
}
