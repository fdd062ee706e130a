/* Lists of what is not to be reported.  A line is KIND:PATTERN, and its
   pattern may match any part of a name.  In it, * stands for anything, and ^
   and $ for the name's two ends.  */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/sanitizers/common.h"

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Whether the PATTERN before END matches the start of TEXT, or if FLOATS any
   part of it.  */

static bool
matches (const char *pattern, const char *end, const char *text, bool floats)
{
  for (; floats; text++)
    if (matches (pattern, end, text, false))
      return true;
    else if (!*text)
      return false;
  for (; pattern < end; pattern++, text++)
    if (*pattern == '*')
      return matches (pattern + 1, end, text, true);
    else if (*pattern == '$' && pattern + 1 == end)
      return !*text;
    else if (*pattern != *text)
      return false;
  return true;
}

bool
is_suppressed (const char *rules, const char *kind, const char *text)
{
  size_t length = strlen (kind);
  while (text && *(rules += strspn (rules, BLANKS)))
    {
      const char *line = rules, *end = rules += strcspn (rules, "\n");
      while (strchr (BLANKS, end[-1]))
        end--;
      if (strncmp (line, kind, length) != 0 || line[length] != ':')
        continue;
      const char *pattern = line + length + 1;
      bool is_anchored = *pattern == '^';
      if (pattern < end
          && matches (pattern + is_anchored, end, text, !is_anchored))
        return true;
    }
  return false;
}

bool
is_trace_suppressed (const char *rules, const char *kind,
                     const struct trace *trace, size_t depth)
{
  for (size_t i = 0; *rules && i < depth && site_at (trace, i); i++)
    for (const struct wo_site *site = trace->sites[i]; site;
         site = site->inlined_at)
      if (is_suppressed (rules, kind, site->function)
          || is_suppressed (rules, kind, site->file))
        return true;
  return is_suppressed (rules, kind, trace->entry);
}

const char *
read_suppressions (const char *path)
{
  if (!*path)
    return "";
  FILE *file = fopen (path, "r");
  char *text = NULL;
  bool has_text = file && getdelim (&text, &(size_t){ 0 }, '\0', file) > 0;
  if (!file || ferror (file))
    {
      announce ("ERROR: cannot read the suppressions in %s: %s\n", path,
                strerror (errno));
      die ();
    }
  fclose (file);
  if (!has_text)
    {
      free (text);
      return "";
    }
  size_t mark = strlen (BYTE_ORDER_MARK);
  return strncmp (text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text;
}
