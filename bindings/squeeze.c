/* Making our JavaScript small.

   A piece's name becomes capitals, the same everywhere.  Any other variable is
   local to one top-level statement, and is numbered within it in small
   letters, which compresses well.  Equal names stay equal and different ones
   different, so nothing need be known of scopes; only which words are
   variables.  */

#include <libiberty/safe-ctype.h>

#include "bindings/pieces.h"
#include "bindings/text.h"
#include "bindings/tokens.h"
#include "support/containers.h"

/* Keywords; the globals in small letters that eslint.config.js allows; and the
   names that the loader declares outside what is squeezed.  */
static const char kept_words[]
    = "async await break catch class const continue delete do else extends "
      "false finally for function if import in instanceof let new null of "
      "return super this throw true try typeof undefined while "
      "console fetch globalThis performance process self "
      "load options";

/* A brace after one of these opens an object or a pattern, and not a block. */
static const char before_object[] = "( [ , = : ? | & ... return const let";

enum bracket
{
  BRACKET_OBJECT,
  BRACKET_CLASS,
  BRACKET_OTHER
};

struct squeezer
{
  struct wo_bytes *out;
  const struct wo_dictionary *pieces;
  struct arguments globals, locals; /* In the order of their new names.  */
  struct wo_bytes open;             /* An enum bracket for each.  */
  struct token last;                /* Of those that are code.  */
  bool is_at_key, awaits_class_body;
};

static void
put_token (struct squeezer *squeezer, struct token token)
{
  wo_put_bytes (squeezer->out, token.start, token.end - token.start);
}

/* No keyword or global has a digit, so later names are a letter and a number.
 */

static void
put_short_name (struct wo_bytes *out, struct arguments *names,
                const char *name, char first)
{
  size_t number = 0;
  while (number < names->count && strcmp (names->items[number], name) != 0)
    number++;
  if (number == names->count)
    add_argument (names, name);
  put (out, number < 26 ? "%c" : "%c%d", first + (int) (number % 26),
       (int) (number / 26));
}

/* A word in capitals that is no piece is a global, or a local that can stay.
 */

static void
put_variable (struct squeezer *squeezer, struct token token)
{
  char *name = xstrndup (token.start, token.end - token.start);
  bool is_piece = has_piece (squeezer->pieces, name);
  if (matches (name, kept_words) || ISDIGIT (*name)
      || (ISUPPER (*name) && !is_piece))
    put_token (squeezer, token);
  else
    put_short_name (squeezer->out,
                    is_piece ? &squeezer->globals : &squeezer->locals, name,
                    is_piece ? 'A' : 'a');
}

static bool
is_inside (const struct squeezer *squeezer, enum bracket bracket)
{
  return squeezer->open.size
         && squeezer->open.data[squeezer->open.size - 1] == bracket;
}

static void
put_word (struct squeezer *squeezer, struct token token, struct token next)
{
  if (!squeezer->is_at_key && !is_one_of (squeezer->last, ". #"))
    {
      put_variable (squeezer, token);
      return;
    }
  put_token (squeezer, token);
  /* { name } stands for { name: name }.  */
  if (squeezer->is_at_key && is_inside (squeezer, BRACKET_OBJECT)
      && is_one_of (next, ", } ="))
    {
      wo_put_byte (squeezer->out, ':');
      put_variable (squeezer, token);
    }
}

static void
follow_structure (struct squeezer *squeezer, struct token token)
{
  if (is_one_of (token, "{"))
    {
      enum bracket bracket = squeezer->awaits_class_body ? BRACKET_CLASS
                             : is_one_of (squeezer->last, before_object)
                                 ? BRACKET_OBJECT
                                 : BRACKET_OTHER;
      wo_put_byte (&squeezer->open, bracket);
      squeezer->awaits_class_body = false;
    }
  else if (is_one_of (token, "( ["))
    wo_put_byte (&squeezer->open, BRACKET_OTHER);
  else if (is_one_of (token, ") ] }") && squeezer->open.size)
    squeezer->open.size--;
  squeezer->awaits_class_body |= is_one_of (token, "class")
                                 && !squeezer->is_at_key
                                 && !is_one_of (squeezer->last, ".");
  squeezer->is_at_key
      = (is_inside (squeezer, BRACKET_OBJECT) && is_one_of (token, "{ ,"))
        || (is_inside (squeezer, BRACKET_CLASS) && is_one_of (token, "{ ; }"));
  squeezer->last = token;
}

static void
separate (struct squeezer *squeezer, struct token token)
{
  struct token last = squeezer->last;
  if (!squeezer->open.size && is_one_of (last, "; }")
      && token.start[-1] == '\n')
    {
      wo_put_byte (squeezer->out, '\n');
      squeezer->locals.count = 0;
    }
  else if (last.end != token.start
           && ((last.kind == TOKEN_WORD && token.kind == TOKEN_WORD)
               || (is_one_of (last, "+ -")
                   && wo_same_bytes (spelling (last), spelling (token)))))
    wo_put_byte (squeezer->out, ' ');
}

/* A comment that opens with one star is a hint for a bundler, and stays.  */

void
put_squeezed (struct wo_bytes *out, const struct wo_dictionary *pieces,
              const char *code)
{
  struct squeezer squeezer
      = { .out = out, .pieces = pieces, .last = { TOKEN_END, code, code } };
  struct scanner scanner = { code, false };
  for (struct token token; (token = scan (&scanner)).kind != TOKEN_END;)
    {
      if (token.kind == TOKEN_COMMENT && after_prefix (token.start, "/* "))
        put_token (&squeezer, token);
      if (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT)
        continue;
      struct scanner ahead = scanner;
      struct token next = scan_code (&ahead);
      separate (&squeezer, token);
      if (token.kind == TOKEN_WORD)
        put_word (&squeezer, token, next);
      else if (!(is_one_of (token, ",") && is_one_of (next, "}")))
        put_token (&squeezer, token);
      follow_structure (&squeezer, token);
    }
  wo_put_byte (out, '\n');
}
