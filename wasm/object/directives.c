/* Assembling data directives into custom sections.  */

#include "wasm/object/directives.h"

#include <errno.h>
#include <libiberty/safe-ctype.h>

#include "support/arguments.h"
#include "wasm/format/limits.h"
#include "wasm/object/parts.h"

#define CUSTOM_PREFIX ".custom_section."
#define BLANKS " \t\r"

static const char not_data[]
    = "it may only put data in a section named " CUSTOM_PREFIX "NAME";
static const char bad_string[] = "a string is missing or malformed";
static const char bad_number[] = "a number is missing or does not fit";

/* The names of the directives for integers of 1, 2, 4 and 8 bytes.  */
static const char *const integer_directives[]
    = { ".byte .int8", ".short .hword .2byte .int16",
        ".int .long .4byte .int32", ".quad .8byte .int64" };

/* Step over blanks and comments, but not over the end of a statement.  */

static void
skip_space (const char **next)
{
  for (const char *end;; *next = end + 2)
    {
      *next += strspn (*next, BLANKS);
      if (**next == '#')
        *next += strcspn (*next, "\n");
      if (!after_prefix (*next, "/*") || !(end = strstr (*next + 2, "*/")))
        return;
    }
}

static bool
take (const char **next, char wanted)
{
  skip_space (next);
  bool is_there = **next == wanted;
  *next += is_there;
  return is_there;
}

static char *
take_word (const char **next)
{
  skip_space (next);
  size_t length = strcspn (*next, BLANKS "\n;,\"#");
  *next += length;
  return xstrndup (*next - length, length);
}

/* The byte that the escape after a backslash stands for, or -1.  */

static int
take_escape (const char **next)
{
  static const char letters[] = "bfnrt\"\\'", bytes[] = "\b\f\n\r\t\"\\'";
  const char *letter = **next ? strchr (letters, **next) : NULL;
  if (letter)
    {
      ++*next;
      return bytes[letter - letters];
    }
  unsigned value = 0, count = 0;
  if (**next == 'x')
    for (++*next; ISXDIGIT (**next); ++*next, count++)
      value = 16 * value + hex_value (**next);
  else
    for (; count < 3 && **next >= '0' && **next <= '7'; ++*next, count++)
      value = 8 * value + (**next - '0');
  return count ? (int) (value & 0xff) : -1;
}

static bool
take_string (const char **next, struct wo_bytes *out)
{
  if (!take (next, '"'))
    return false;
  while (**next && **next != '"')
    {
      int byte = (unsigned char) *(*next)++;
      if (byte == '\\' && (byte = take_escape (next)) < 0)
        return false;
      wo_put_byte (out, byte);
    }
  return take (next, '"');
}

/* Take an integer that fits SIZE bytes, with or without a sign.  */

static bool
take_number (const char **next, unsigned size, uint64_t *value)
{
  bool is_negative = take (next, '-');
  if (!ISDIGIT (**next))
    return false;
  char *end;
  errno = 0;
  uint64_t magnitude = strtoull (*next, &end, 0);
  *next = end;
  *value = is_negative ? -magnitude : magnitude;
  uint64_t greatest = UINT64_MAX >> (64 - 8 * size);
  return !errno && magnitude <= (is_negative ? greatest / 2 + 1 : greatest);
}

static const char *
take_padding (const char **next, struct wo_bytes *out)
{
  uint64_t count, filler = 0;
  if (!take_number (next, sizeof count, &count) || count > WASM_LARGEST_MODULE
      || (take (next, ',') && !take_number (next, 1, &filler)))
    return bad_number;
  while (count-- > 0)
    wo_put_byte (out, filler & 0xff);
  return NULL;
}

/* Take one operand of DIRECTIVE.  */

static const char *
take_datum (const char **next, const char *directive, struct wo_bytes *out)
{
  if (matches (directive, ".ascii .asciz .string"))
    {
      if (!take_string (next, out))
        return bad_string;
      if (!matches (directive, ".ascii"))
        wo_put_byte (out, 0);
      return NULL;
    }
  unsigned size = 0;
  for (size_t i = 0; i < ARRAY_SIZE (integer_directives); i++)
    if (matches (directive, integer_directives[i]))
      size = 1u << i;
  if (!size && !matches (directive, ".uleb128 .sleb128"))
    return not_data;
  uint64_t value;
  if (!take_number (next, size ?: sizeof value, &value))
    return bad_number;
  if (matches (directive, ".uleb128"))
    wo_put_uleb (out, value);
  else if (matches (directive, ".sleb128"))
    wo_put_sleb (out, (int64_t) value);
  for (unsigned i = 0; i < size; i++)
    wo_put_byte (out, value >> 8 * i & 0xff);
  return NULL;
}

static void
switch_to (struct wo_assembly *assembly, struct wo_assembled *section)
{
  assembly->previous = assembly->current;
  assembly->current = section;
}

static struct wo_assembled *
section_named (struct wo_assembly *assembly, const char *name)
{
  for (unsigned i = 0; i < assembly->sections.count; i++)
    if (strcmp (assembly->sections.items[i]->name, name) == 0)
      return assembly->sections.items[i];
  struct wo_assembled *section = XCNEW (struct wo_assembled);
  section->name = xstrdup (name);
  WO_PUSH (assembly->sections, section);
  return section;
}

static const char *
enter_section (struct wo_assembly *assembly, const char *full_name)
{
  const char *name = after_prefix (full_name, CUSTOM_PREFIX);
  if (!name || !*name)
    return not_data;
  for (const char *each = name; *each; each++)
    if (!ISPRINT (*each))
      return "a section's name must be printable ASCII";
  if (matches (name, WO_LINKERS_SECTIONS " .debug*"))
    return "that section is the linker's to make";
  switch_to (assembly, section_named (assembly, name));
  return NULL;
}

/* Take NAME, and perhaps ,"FLAGS" and ,@TYPE, which mean nothing here.  */

static const char *
take_section (struct wo_assembly *assembly, const char **next)
{
  struct wo_bytes quoted = { 0 };
  char *word = take_word (next);
  bool is_valid = *word || take_string (next, &quoted);
  wo_put_byte (&quoted, 0);
  if (take (next, ','))
    is_valid &= take_string (next, &quoted);
  if (take (next, ','))
    free (take_word (next));
  const char *problem
      = is_valid
            ? enter_section (assembly, *word ? word : (char *) quoted.data)
            : bad_string;
  free (word);
  wo_bytes_free (&quoted);
  return problem;
}

static const char *
take_operands (struct wo_assembly *assembly, const char *directive,
               const char **next)
{
  if (matches (directive, ".pushsection"))
    WO_PUSH (assembly->pushed, assembly->current);
  if (matches (directive, ".section .pushsection"))
    return take_section (assembly, next);
  if (!assembly->current)
    return not_data;

  struct wo_bytes *out = &assembly->current->bytes;
  const char *problem = NULL;
  if (matches (directive, ".popsection") && assembly->pushed.count)
    switch_to (assembly, WO_POP (assembly->pushed));
  else if (matches (directive, ".previous"))
    switch_to (assembly, assembly->previous);
  else if (matches (directive, ".text"))
    switch_to (assembly, NULL);
  else if (matches (directive, ".zero .skip .space"))
    problem = take_padding (next, out);
  else
    do
      problem = take_datum (next, directive, out);
    while (!problem && take (next, ','));
  return problem;
}

const char *
wo_assemble (struct wo_assembly *assembly, const char *text)
{
  const char *problem = NULL;
  while (!problem && *text)
    {
      char *directive = take_word (&text);
      if (*directive)
        problem = take_operands (assembly, directive, &text);
      free (directive);
      if (!problem && !take (&text, '\n') && !take (&text, ';') && *text)
        problem = "its operands may only be plain numbers and strings";
    }
  return problem;
}

void
wo_add_assembled (struct wo_object *object, struct wo_assembly *assembly)
{
  for (unsigned i = 0; i < assembly->sections.count; i++)
    {
      struct wo_assembled *made = assembly->sections.items[i];
      wo_new_section (object, made->name)->bytes = made->bytes;
      free (made);
    }
  WO_FREE (assembly->sections);
  WO_FREE (assembly->pushed);
  assembly->current = assembly->previous = NULL;
}
