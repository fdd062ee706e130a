/* The verifier's order of checks, and its report.  */

#include "graph/verify.h"

#include <inttypes.h>
#include <stdarg.h>

#include "graph/verifier.h"

static void
print_place (const struct wo_verifier *verifier)
{
  const struct wo_function *function = verifier->function;
  FILE *out = verifier->report;
  fprintf (out, "function %s", function->symbol->name);
  if (verifier->block)
    {
      fputs (", block ", out);
      wo_print_block_name (out, function, verifier->block);
    }
  if (verifier->instruction)
    {
      fputs (", at '", out);
      wo_print_instruction (out, function, verifier->instruction);
      fputc ('\'', out);
    }
  if (verifier->last_pass)
    fprintf (out, ", after %s", verifier->last_pass);
  fputs (": ", out);
}

static void
print_argument (const struct wo_verifier *verifier, char directive,
                va_list *arguments)
{
  FILE *out = verifier->report;
  const struct wo_block *block;
  switch (directive)
    {
    case 's':
      fputs (va_arg (*arguments, const char *), out);
      break;
    case 'u':
      fprintf (out, "%u", va_arg (*arguments, unsigned));
      break;
    case 'L':
      fprintf (out, "%" PRIu64, va_arg (*arguments, uint64_t));
      break;
    case 'T':
      fputs (wo_type_name (va_arg (*arguments, enum wo_type)), out);
      break;
    case 'V':
      wo_print_operand (out, verifier->function,
                        va_arg (*arguments, const struct wo_value *));
      break;
    case 'B':
      block = va_arg (*arguments, const struct wo_block *);
      if (block)
        wo_print_block_name (out, verifier->function, block);
      else
        fputs ("none", out);
      break;
    default:
      abort ();
    }
}

void
wo_fault (struct wo_verifier *verifier, const char *format, ...)
{
  if (verifier->fault_count++ == 0)
    verifier->report = open_memstream (&verifier->text, &verifier->text_size);
  if (!verifier->report)
    xmalloc_failed (BUFSIZ);
  print_place (verifier);
  va_list arguments;
  va_start (arguments, format);
  for (const char *at = format; *at; at++)
    if (*at == '%')
      print_argument (verifier, *++at, &arguments);
    else
      fputc (*at, verifier->report);
  va_end (arguments);
  fputc ('\n', verifier->report);
}

/* All checks of a block are made while it is in the cache.  */

static void
verify_blocks (struct wo_verifier *verifier)
{
  struct wo_digraph graph;
  wo_find_dominators (verifier->function, &graph);
  if (verifier->function->analyses & WO_LOOPS)
    wo_digraph_loops (&graph);
  WO_FOR_BLOCKS (block, verifier->function)
    {
      verifier->block = block;
      wo_verify_block_shape (verifier);
      wo_verify_block_types (verifier);
      wo_verify_block_analyses (verifier, &graph);
    }
  wo_digraph_free (&graph);
}

char *
wo_verify (const struct wo_function *function, const char *last_pass)
{
  struct wo_verifier verifier = {
    .function = function,
    .last_pass = last_pass,
    .blocks = XCNEWVEC (const struct wo_block *, function->block_id_limit),
    .places = XCNEWVEC (unsigned, function->value_id_limit),
  };
  if (wo_verify_lists (&verifier) && wo_verify_structure (&verifier))
    {
      wo_verify_signature (&verifier);
      verify_blocks (&verifier);
      if (function->analyses & WO_MEMORY_SSA && !verifier.fault_count)
        wo_verify_memory_ssa (&verifier);
    }
  if (verifier.report)
    fclose (verifier.report);
  free (verifier.blocks);
  free (verifier.places);
  return verifier.text;
}
