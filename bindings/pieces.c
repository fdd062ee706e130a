/* Cutting our JavaScript into its declarations, and choosing among them.  */

#include "bindings/pieces.h"

#include "bindings/text.h"
#include "bindings/tokens.h"
#include "support/containers.h"
#include "support/tool.h"

struct piece
{
  const char *name, *text;
  bool is_taken;
};

/* Add the declaration in TEXT, if it is one.  A module's pieces lose the word
   "export", since they go inside a function.  */

static void
add_piece (struct wo_dictionary *pieces, char *text, bool is_module)
{
  struct scanner scanner = { text, false };
  for (struct token token; (token = scan (&scanner)).kind != TOKEN_END;)
    {
      if (token.kind != TOKEN_WORD)
        continue;
      char *word = xstrndup (token.start, token.end - token.start);
      if (matches (word, "import"))
        return;
      if (is_module && matches (word, "export"))
        {
          char *start = text + (token.start - text);
          scanner.next = memmove (start, token.end + 1, strlen (token.end));
        }
      if (matches (word, "export async function class const let interface"))
        continue;
      void **place = wo_place_of_name (pieces, wo_read_text (word));
      if (*place)
        fatal ("%s has two declarations of %s", home_path ("web"), word);
      *place = xmemdup (&(struct piece){ word, text, false },
                        sizeof (struct piece), sizeof (struct piece));
      return;
    }
}

/* A piece ends before a line that starts in the first column, if it has code,
   and then a comment starts the next.  A comment that stands alone is dropped.
 */

static void
cut_file (struct wo_dictionary *pieces, const char *path)
{
  const char *start = (const char *) read_file (path).data;
  bool is_module = !strstr (lbasename (path), ".d.ts"), has_code = false;
  struct scanner scanner = { start, false };
  for (struct token token = scan (&scanner);; token = scan (&scanner))
    {
      bool is_first = token.start > start && token.start[-1] == '\n';
      if (token.kind == TOKEN_END
          || (is_first && has_code
              && (token.kind == TOKEN_WORD || token.kind == TOKEN_COMMENT))
          || (is_first && !has_code && *token.start == '\n'))
        {
          add_piece (pieces, xstrndup (start, token.start - start), is_module);
          start = token.start + (*token.start == '\n');
          has_code = false;
        }
      if (token.kind == TOKEN_END)
        return;
      has_code |= token.kind == TOKEN_WORD;
    }
}

struct wo_dictionary
read_pieces (const char *pattern)
{
  struct wo_dictionary pieces = { 0 };
  struct arguments paths = { 0 };
  add_matching_files (&paths, home_path ("web"), pattern);
  if (!paths.count)
    fatal ("%s is missing; install wasmopt again", home_path ("web"));
  for (size_t i = 0; i < paths.count; i++)
    if (!matches (lbasename (paths.items[i]), "page.js"))
      cut_file (&pieces, paths.items[i]);
  return pieces;
}

bool
has_piece (const struct wo_dictionary *pieces, const char *name)
{
  return wo_look_up (pieces, wo_read_text (name));
}

void
replace_piece (struct wo_dictionary *pieces, const char *name,
               const char *text)
{
  struct piece *piece = wo_look_up (pieces, wo_read_text (name));
  piece->text = text;
}

void
put_needed_pieces (struct wo_bytes *out, struct wo_dictionary *pieces,
                   const char *code)
{
  struct scanner scanner = { code, false };
  for (struct token token, last = { TOKEN_END };
       (token = scan_code (&scanner)).kind != TOKEN_END; last = token)
    {
      bool is_property = is_one_of (last, ".") || *token.end == ':';
      struct piece *piece
          = is_property ? NULL : wo_look_up (pieces, spelling (token));
      if (!piece || piece->is_taken)
        continue;
      piece->is_taken = true;
      put_needed_pieces (out, pieces, piece->text);
      put (out, "%s", piece->text);
    }
}
