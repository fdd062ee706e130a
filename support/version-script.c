/* Reading GNU ld's version scripts.  */

#include "support/version-script.h"

#include <ctype.h>

#include "support/arguments.h"
#include "support/containers.h"
#include "support/tool.h"

static const char *
skip_blanks (const char *at)
{
  for (;;)
    if (isspace ((unsigned char) *at))
      at++;
    else if (*at == '#')
      at += strcspn (at, "\n");
    else if (after_prefix (at, "/*") && strstr (at + 2, "*/"))
      at = strstr (at + 2, "*/") + 2;
    else
      return at;
}

/* Step over a word, a quoted name or one mark.  Null at the end.  */

static char *
next_token (const char **text)
{
  const char *start = skip_blanks (*text), *end = start;
  if (*start == '"')
    end += 1 + strcspn (start + 1, "\"");
  else
    while (after_prefix (end, "::")
           || (*end && !strchr ("{};:#/ \t\r\n", *end)))
      end += *end == ':' ? 2 : 1;
  *text = end + (*end && (end == start || *start == '"'));
  return *start ? xstrndup (start, end == start ? 1 : end - start) : NULL;
}

void
parse_version_script (struct patterns *patterns, const char *path,
                      const char *text)
{
  struct pattern next = { .is_local = false };
  int depth = 0;
  for (char *token; depth >= 0 && (token = next_token (&text));)
    if (*token == '{' || *token == '}')
      {
        depth += *token == '{' ? 1 : -1;
        next.is_cxx &= *token == '{';
        next.is_local &= depth > 0;
      }
    else if (matches (token, "global local") && *skip_blanks (text) == ':')
      next.is_local = matches (token, "local");
    else if (matches (token, "extern") && *skip_blanks (text) == '"')
      next.is_cxx = matches (next_token (&text), "\"C++");
    else if (depth > 0 && !matches (token, "; :"))
      {
        next.text = token + (*token == '"');
        next.rank = strcmp (token, "*") == 0                  ? MATCHES_ALL
                    : *token != '"' && strpbrk (token, "*?[") ? MATCHES_SOME
                                                              : MATCHES_ONE;
        WO_PUSH (*patterns, next);
      }
  if (depth != 0)
    fatal ("the braces of the version script %s do not pair up", path);
}
