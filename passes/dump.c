/* Writing a function's graph to files as the passes change it.  */

#include "passes/dump.h"

#include <errno.h>
#include <libiberty/safe-ctype.h>

#include "graph/verify.h"
#include "passes/drawing.h"

static const char page_style[]
    = "<style>\n"
      "body { margin: 0; font: 13px sans-serif; color: #222; background: #fff "
      "}\n"
      "header { padding: 8px 12px; height: 44px }\n"
      "h1 { margin: 0 0 4px; font-size: 18px }\n"
      "main { display: flex; overflow-x: auto; height: calc(100vh - 60px) }\n"
      "details { flex: none; overflow-y: auto; padding: 0 8px;\n"
      "  border: solid #ccc; border-width: 1px 1px 0 0; background: #fff }\n"
      "summary { font-weight: bold; padding: 6px 0; cursor: pointer;\n"
      "  position: sticky; top: 0; background: #fff }\n"
      "details:not([open]) summary { writing-mode: vertical-lr }\n"
      "pre, text { font: 12px/15px 'DejaVu Sans Mono', monospace; margin: 0 "
      "}\n"
      "pre b { color: #888; font-weight: normal; user-select: none }\n"
      "rect { fill: #f6f8fa; stroke: #99a }\n"
      "path { fill: none; stroke: #345 }\n"
      ".label { font-weight: bold } .state { fill: #b50; font-style: italic "
      "}\n"
      ".back { stroke: #06c } .memory { stroke: #d70 }\n"
      ".unwind { stroke: #c03; stroke-dasharray: 3 2 }\n"
      ".chosen { background: #fe8; fill: #c00; font-weight: bold }\n"
      "</style>\n";

/* The first and last drawings start open, and the rest folded.  */
static const char page_script[]
    = "<script>\n"
      "const steps = document.querySelectorAll('.step');\n"
      "steps[0].open = steps[steps.length - 1].open = true;\n"
      "document.onclick = event => {\n"
      "  const line = event.target.closest('[data-line]')?.dataset.line;\n"
      "  if (line > 0)\n"
      "    for (const row of document.querySelectorAll('[data-line]'))\n"
      "      row.classList.toggle('chosen', row.dataset.line == line);\n"
      "};\n"
      "</script>\n";

/* A symbol's name may be too long for a file's, or hold a slash.  */

static FILE *
open_dump (const struct wo_function *function,
           const struct wo_options *options, const char *suffix)
{
  const char *name = function->symbol->name;
  char *stem = xstrndup (name, 100);
  for (char *at = stem; *at; at++)
    if (!ISIDNUM (*at) && *at != '.')
      *at = '_';
  const char *base = options->dump_base ? options->dump_base : "wasmopt";
  char *path = strcmp (stem, name) == 0
                   ? xasprintf ("%s.%s.%s", base, stem, suffix)
                   : xasprintf ("%s.%s-%u.%s", base, stem,
                                function->symbol->id, suffix);
  FILE *out = fopen (path, "w");
  if (!out)
    fprintf (stderr, "wasmopt: cannot write %s: %s\n", path,
             xstrerror (errno));
  free (path);
  free (stem);
  return out;
}

/* Find the lines of FUNCTION's own file that its code comes from.  */

static void
find_lines (const struct wo_function *function, const char *file,
            unsigned *first, unsigned *last)
{
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        struct wo_source_position position
            = function->module->expand_location (value->location);
        if (!position.line || !position.file
            || strcmp (position.file, file) != 0)
          continue;
        *first = position.line < *first ? position.line : *first;
        *last = position.line > *last ? position.line : *last;
      }
}

static void
print_source (FILE *page, const struct wo_function *function)
{
  if (!function->module->expand_location)
    return;
  struct wo_source_position start
      = function->module->expand_location (function->location);
  FILE *source = start.file ? fopen (start.file, "r") : NULL;
  if (!source)
    return;
  unsigned first = start.line, last = start.line;
  find_lines (function, start.file, &first, &last);
  fputs ("<details open><summary>", page);
  wo_print_escaped (page, start.file, strlen (start.file));
  fputs ("</summary><pre>", page);
  char *text = NULL;
  size_t capacity = 0;
  ssize_t size;
  /* One line more, for the closing brace.  */
  for (unsigned line = 1;
       line <= last + 1 && (size = getline (&text, &capacity, source)) > 0;
       line++)
    if (line >= first)
      {
        fprintf (page, "<span data-line=%u><b>%4u </b>", line, line);
        wo_print_escaped (page, text, size);
        fputs ("</span>", page);
      }
  fputs ("</pre></details>\n", page);
  free (text);
  fclose (source);
}

static void
start_page (FILE *page, const struct wo_function *function)
{
  const char *name = function->symbol->name;
  fputs ("<!doctype html>\n<html lang=en><meta charset=utf-8>\n<title>", page);
  wo_print_escaped (page, name, strlen (name));
  fprintf (page, "</title>\n%s<header><h1>", page_style);
  wo_print_escaped (page, name, strlen (name));
  fputs ("</h1>Click a pass to open it, or a line to mark its code in every "
         "column.  Edges of control are on the left, blue if backwards; those "
         "of memory are on the right.</header>\n<main>\n",
         page);
  print_source (page, function);
}

static void
print_as_text (FILE *page, const char *text)
{
  fputs ("<pre>", page);
  wo_print_escaped (page, text, strlen (text));
  fputs ("</pre>", page);
}

/* What is drawn is a copy read back from TEXT, so that analysing it cannot
   change what is compiled.  A broken graph is shown as text.  */

static void
add_step (FILE *page, const char *text, unsigned step, const char *name)
{
  struct wo_unit copy;
  char *fault = wo_parse (text, strlen (text), &copy);
  if (!fault)
    fault = wo_verify (copy.functions.items[0], NULL);
  fprintf (page, "<details class=step><summary>%u %s</summary>\n", step, name);
  if (fault)
    {
      print_as_text (page, fault);
      print_as_text (page, text);
    }
  else
    wo_draw_function (page, copy.functions.items[0]);
  fputs ("</details>\n", page);
  /* The next pass may be the one that crashes.  */
  fflush (page);
  free (fault);
  wo_free_unit (&copy);
}

void
wo_dump_step (struct wo_function *function, const struct wo_options *options,
              unsigned step, const char *name)
{
  if (!options->dump)
    return;
  if (step == 0
      && (function->dump_page = open_dump (function, options, "html")))
    start_page (function->dump_page, function);
  if (!function->dump_page)
    return;

  char *text, *suffix = xasprintf ("%02u-%s.graph", step, name);
  size_t size;
  FILE *out = open_memstream (&text, &size);
  wo_print_file (out, function);
  fclose (out);
  out = open_dump (function, options, suffix);
  if (out)
    {
      fputs (text, out);
      fclose (out);
    }
  add_step (function->dump_page, text, step, name);
  free (suffix);
  free (text);
}

void
wo_finish_dump (struct wo_function *function, const char *code)
{
  FILE *page = function->dump_page;
  if (!page)
    return;
  if (code)
    {
      fputs ("<details open><summary>WebAssembly</summary>", page);
      print_as_text (page, code);
      fputs ("</details>\n", page);
    }
  fprintf (page, "</main>\n%s", page_script);
  fclose (page);
  function->dump_page = NULL;
}
