/* The tokens of our own JavaScript.

   This is no parser.  Its users rely on what ESLint checks of host/web/: each
   statement ends in a semicolon or a brace, a top-level declaration has one
   name and starts in the first column, there is no regular expression or
   label, and a template's substitutions hold no braces.  */

#ifndef WASMOPT_BINDINGS_TOKENS_H
#define WASMOPT_BINDINGS_TOKENS_H

#include "support/bytes.h"

struct token
{
  enum
  {
    TOKEN_END,
    TOKEN_SPACE, /* One character.  */
    TOKEN_COMMENT,
    TOKEN_WORD,    /* Or a number.  */
    TOKEN_LITERAL, /* A string, or a template's text.  */
    TOKEN_MARK     /* One character, or => or three dots.  */
  } kind;
  const char *start, *end;
};

struct scanner
{
  const char *next;
  bool is_in_substitution;
};

struct token scan (struct scanner *scanner);
/* The next that is no space or comment.  */
struct token scan_code (struct scanner *scanner);

struct wo_reader spelling (struct token token);
/* Whether TOKEN is one of TEXTS, which spaces separate.  */
bool is_one_of (struct token token, const char *texts);

#endif
