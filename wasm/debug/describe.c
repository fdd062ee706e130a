/* The lines and scopes of a function's finished code.  */

#include "wasm/debug/describe.h"

void
wo_clear_source (struct wo_source *source)
{
  WO_FREE (source->points);
  WO_FREE (source->scopes);
  WO_FREE (source->holders);
  WO_FREE (source->variables);
  WO_FREE (source->bindings);
  WO_FREE (source->blocks);
  WO_FREE (source->predecessors);
  free (source->local_of);
  source->local_of = NULL;
}

void
wo_note_locals (struct wasm_function *function, unsigned *local_of)
{
  struct wo_source *source = function->graph->trail->source;
  source->local_of = local_of;
  WO_FOR_BLOCKS (block, function->graph)
    {
      struct wasm_sequence *code
          = &function->nodes.items[function->block_node[block->id]].code;
      for (unsigned i = 0; i < code->count; i++)
        if (wasm_ops[code->items[i].op].immediate == IMMEDIATE_LOCAL
            && code->items[i].index != WO_PAYLOAD)
          code->items[i].value = code->items[i].index + 1;

      /* No instruction sets a phi, so its block's first one stands for that.
       */
      if (block->first->opcode != WO_PHI || code->count == 0
          || code->items[0].location < WO_FIRST_POINT)
        continue;
      struct wo_point point
          = source->points.items[code->items[0].location - WO_FIRST_POINT];
      point.entered = block;
      code->items[0].location = WO_FIRST_POINT + source->points.count;
      WO_PUSH (source->points, point);
    }
}

/* Whether the instruction after OP can be reached other than from OP.  */

static bool
precedes_join (enum wasm_op op)
{
  return wo_closes (op) || op == WASM_LOOP || op == WASM_ELSE
         || op == WASM_CATCH || op == WASM_CATCH_ALL;
}

/* Markers, branches and copies have no point.  They take that of the code that
   runs into them, or else of the code that they only open blocks for.  */

static struct wo_standing *
find_standings (const struct wasm_sequence *body)
{
  struct wo_standing *standings
      = XNEWVEC (struct wo_standing, body->count + 1);
  struct wo_standing current = { 0, true };
  for (unsigned i = 0; i < body->count; i++)
    {
      const struct wasm_instruction *instruction = &body->items[i];
      if (instruction->location >= WO_FIRST_POINT)
        {
          current
              = (struct wo_standing){ instruction->location - WO_FIRST_POINT,
                                      true };
          for (unsigned k = i; k-- > 0 && !standings[k].is_exact
                               && wo_opens (body->items[k].op);)
            standings[k] = current;
        }
      standings[i] = current;
      current.is_exact &= !precedes_join (instruction->op);
    }
  standings[body->count] = (struct wo_standing){ current.point, false };
  return standings;
}

static void
describe_lines (const struct wasm_function *function,
                const struct wo_standing *standings, const uint32_t *offsets)
{
  const struct wo_source *source = function->graph->trail->source;
  const struct wo_point *start = &source->points.items[0];
  WO_VEC (struct wo_line) rows = { 0 };
  WO_PUSH (rows, ((struct wo_line){ 0, start->file, start->line, start->column,
                                    false }));
  bool in_prologue = true;
  for (unsigned i = 0; i < function->body.count; i++)
    {
      const struct wo_point *point = &source->points.items[standings[i].point];
      const struct wo_line *last = &WO_LAST (rows);
      if (point->line == 0 || standings[i].point == 0
          || (!in_prologue && point->line == last->line
              && point->column == last->column && point->file == last->file))
        continue;
      WO_PUSH (rows, ((struct wo_line){ offsets[i], point->file, point->line,
                                        point->column, in_prologue }));
      in_prologue = false;
    }
  wo_add_lines (source->dwarf, function->graph->symbol,
                offsets[function->body.count + 1], rows.items, rows.count);
  WO_FREE (rows);
}

/* Add RUN to SCOPE and the scopes around it, short of the function.  */

static void
extend_scope (const struct wo_source *source, struct wo_range_list *ranges,
              unsigned scope, struct wo_range run)
{
  for (; scope != 0; scope = source->scopes.items[scope].parent)
    if (ranges[scope].count && WO_LAST (ranges[scope]).end == run.start)
      WO_LAST (ranges[scope]).end = run.end;
    else
      WO_PUSH (ranges[scope], run);
}

static void
describe_scopes (const struct wasm_function *function,
                 const struct wo_standing *standings, const uint32_t *offsets)
{
  const struct wo_source *source = function->graph->trail->source;
  const struct wo_point *points = source->points.items;
  struct wo_range_list *ranges
      = XCNEWVEC (struct wo_range_list, source->scopes.count);
  unsigned count = function->body.count + 1;
  for (unsigned first = 0, end = 0; first < count; first = end)
    {
      unsigned scope = points[standings[first].point].scope;
      while (end < count && points[standings[end].point].scope == scope)
        end++;
      extend_scope (source, ranges, scope,
                    (struct wo_range){ offsets[first], offsets[end] });
    }

  const struct wo_scope *scopes = source->scopes.items;
  struct wo_symbol *symbol = function->graph->symbol;
  wo_set_range (scopes[0].entry, symbol,
                (struct wo_range){ 0, offsets[count] });
  for (unsigned i = 1; i < source->scopes.count; i++)
    if (ranges[i].count)
      {
        wo_adopt (scopes[scopes[i].parent].entry, scopes[i].entry);
        wo_set_ranges (source->dwarf, scopes[i].entry, symbol, &ranges[i]);
        WO_FREE (ranges[i]);
      }
  free (ranges);
}

/* A statement with no line shows as part of the one before it, so it must be
   in that one's scope too.  */

static void
skip_unknown_lines (const struct wo_source *source,
                    struct wo_standing *standings, unsigned count)
{
  for (unsigned i = 0; i < count; i++)
    if (source->points.items[standings[i].point].line == 0)
      standings[i]
          = (struct wo_standing){ i ? standings[i - 1].point : 0, false };
}

void
wo_describe_code (const struct wasm_function *function,
                  const uint32_t *offsets)
{
  const struct wo_source *source = function->graph->trail->source;
  unsigned count = function->body.count + 1;
  struct wo_standing *standings = find_standings (&function->body);
  skip_unknown_lines (source, standings, count);
  describe_lines (function, standings, offsets);
  describe_scopes (function, standings, offsets);
  if (source->variables.count)
    wo_describe_variables (function, standings, offsets);
  WO_PUSH (source->dwarf->functions,
           ((struct wo_extent){ function->graph->symbol, offsets[count] }));
  free (standings);
}
