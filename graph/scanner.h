/* Cutting graph text into tokens, for the parser.  */

#ifndef WO_SCANNER_H
#define WO_SCANNER_H

#include <setjmp.h>

#include "support/containers.h"

/* Any other token is one character, which is its kind.  */
enum wo_token_kind
{
  WO_TOKEN_END = 256,
  WO_TOKEN_WORD,
  WO_TOKEN_NUMBER,
  WO_TOKEN_STRING,
  WO_TOKEN_VALUE,  /* %name */
  WO_TOKEN_SYMBOL, /* @name or @"name" */
  WO_TOKEN_ARROW,
  WO_TOKEN_ELLIPSIS
};

struct wo_token
{
  int kind;
  /* Without its sigil or quotes, and ended by a zero.  */
  const char *text;
  size_t size;
  unsigned line, column;
};

struct wo_scanner
{
  const char *at, *end, *line_start;
  unsigned line;
  struct wo_token token; /* The next to be taken.  */
  struct obstack storage;
  /* A failure leaves its message, to free, and jumps.  */
  char *error;
  jmp_buf on_error;
};

_Noreturn void wo_fail_at (struct wo_scanner *scanner,
                           const struct wo_token *token, const char *format,
                           ...) ATTRIBUTE_PRINTF_3;
/* Fail because the next token is not what DESCRIPTION says.  */
_Noreturn void wo_fail_expecting (struct wo_scanner *scanner,
                                  const char *description);

/* Take the next token, whatever it is.  */
struct wo_token wo_take (struct wo_scanner *scanner);
/* Take the next token if it is the one named.  */
bool wo_accept (struct wo_scanner *scanner, int kind);
bool wo_accept_word (struct wo_scanner *scanner, const char *word);
/* Likewise for KEY and the equals sign after it.  */
bool wo_accept_key (struct wo_scanner *scanner, const char *key);
/* Take the next token, or fail.  */
struct wo_token wo_expect (struct wo_scanner *scanner, int kind,
                           const char *description);
uint64_t wo_expect_unsigned (struct wo_scanner *scanner, uint64_t most);
/* The number in TOKEN, which must fit WIDTH bits, signed or unsigned.  */
unsigned __int128 wo_token_bits (struct wo_scanner *scanner,
                                 const struct wo_token *token, unsigned width);
double wo_token_real (struct wo_scanner *scanner, const struct wo_token *token,
                      bool is_single);

#endif
