/* The tokens of our own JavaScript.  */

#include "bindings/tokens.h"

#include <libiberty/safe-ctype.h>

#include "bindings/text.h"
#include "support/containers.h"

/* NEXT is inside a string or a template that CLOSER ends.  */

static const char *
end_of_literal (struct scanner *scanner, const char *next, char closer)
{
  for (; *next && *next != closer; next += 1 + (*next == '\\' && next[1]))
    if (closer == '`' && after_prefix (next, "${"))
      {
        scanner->is_in_substitution = true;
        return next + 2;
      }
  return next + (*next != '\0');
}

struct token
scan (struct scanner *scanner)
{
  const char *start = scanner->next, *end = start + 1;
  struct token token = { TOKEN_MARK, start, NULL };
  if (!*start)
    return (struct token){ TOKEN_END, start, start };
  if (ISSPACE (*start))
    token.kind = TOKEN_SPACE;
  else if (after_prefix (start, "//"))
    token.kind = TOKEN_COMMENT, end = strchrnul (start, '\n');
  else if (after_prefix (start, "/*") && strstr (start, "*/"))
    token.kind = TOKEN_COMMENT, end = strstr (start, "*/") + 2;
  else if (after_prefix (start, "=>") || after_prefix (start, "..."))
    end = start + (*start == '=' ? 2 : 3);
  else if (is_word_character (*start))
    for (token.kind = TOKEN_WORD; is_word_character (*end);)
      end++;
  else if (strchr ("'\"`", *start))
    token.kind = TOKEN_LITERAL, end = end_of_literal (scanner, end, *start);
  else if (*start == '}' && scanner->is_in_substitution)
    {
      scanner->is_in_substitution = false;
      token.kind = TOKEN_LITERAL;
      end = end_of_literal (scanner, end, '`');
    }
  token.end = scanner->next = end;
  return token;
}

struct wo_reader
spelling (struct token token)
{
  return (struct wo_reader){ (const unsigned char *) token.start,
                             (const unsigned char *) token.end, false };
}

struct token
scan_code (struct scanner *scanner)
{
  struct token token;
  do
    token = scan (scanner);
  while (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT);
  return token;
}

bool
is_one_of (struct token token, const char *texts)
{
  char *text = xstrndup (token.start, token.end - token.start);
  bool is_found = token.kind != TOKEN_END && matches (text, texts);
  free (text);
  return is_found;
}
