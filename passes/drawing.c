/* Drawing a function as SVG: its blocks in a column, with the edges of control
   to their left and those of memory to their right.  */

#include "passes/drawing.h"

#include "graph/memory-ssa.h"

/* In pixels.  */
#define ROW_HEIGHT 15
#define CHARACTER_WIDTH 7.3
#define LANE_WIDTH 7
/* Edges beyond this many side by side are drawn over each other.  */
#define LANE_LIMIT 16
#define MARGIN 14

struct row
{
  char *text;
  unsigned line;
  const char *style;
};

struct line
{
  unsigned from, to, lane;
  const char *style;
};

struct side
{
  WO_VEC (struct line) lines;
  unsigned lane_count;
};

struct drawing
{
  struct wo_function *function;
  WO_VEC (struct row) rows;
  /* By id: the row of a block's label, and of an instruction.  A block's
     memory phi, or the state that is live on entry, follows its label.  */
  unsigned *block_rows, *value_rows;
  struct side control, memory;
  size_t longest;
};

void
wo_print_escaped (FILE *out, const char *text, size_t size)
{
  for (size_t i = 0; i < size; i++)
    if (!text[i] || strchr ("<>&\"'", text[i]))
      fprintf (out, "&#%d;", text[i]);
    else
      fputc (text[i], out);
}

static void
add_row (struct drawing *drawing, char *text, unsigned line, const char *style)
{
  WO_PUSH (drawing->rows, ((struct row){ text, line, style }));
  if (strlen (text) > drawing->longest)
    drawing->longest = strlen (text);
}

/* Add INSTRUCTION's row, or if that is null BLOCK's label.  */

static void
add_printed_row (struct drawing *drawing, const struct wo_block *block,
                 const struct wo_value *instruction)
{
  const struct wo_function *function = drawing->function;
  char *text;
  size_t size;
  FILE *out = open_memstream (&text, &size);
  if (instruction)
    wo_print_instruction (out, function, instruction);
  else
    {
      wo_print_block_name (out, function, block);
      fprintf (out, ": frequency=%.3g", block->frequency);
    }
  fclose (out);
  add_row (drawing, text,
           instruction
               ? function->module->expand_location (instruction->location).line
               : 0,
           instruction ? "code" : "label");
}

static void
add_block (struct drawing *drawing, const struct wo_block *block)
{
  const struct wo_access *state
      = wo_state_on_entry (drawing->function->memory_ssa, block);
  drawing->block_rows[block->id] = drawing->rows.count;
  add_printed_row (drawing, block, NULL);
  if (!block->prev)
    add_row (drawing, xstrdup ("memory on entry"), 0, "state");
  else if (state->kind == WO_MEMORY_PHI && state->block == block)
    add_row (drawing, xstrdup ("memory phi"), 0, "state");
  WO_FOR_INSTRUCTIONS (value, block)
    {
      drawing->value_rows[value->id] = drawing->rows.count;
      add_printed_row (drawing, block, value);
    }
  add_row (drawing, xstrdup (""), 0, "code");
}

static unsigned
row_of (const struct drawing *drawing, const struct wo_access *access)
{
  if (access->instruction)
    return drawing->value_rows[access->instruction->id];
  return access->block ? drawing->block_rows[access->block->id] + 1 : 1;
}

static void
add_memory_lines (struct drawing *drawing, const struct wo_access *access)
{
  for (unsigned i = 0; access && i < access->operand_count; i++)
    WO_PUSH (drawing->memory.lines,
             ((struct line){ row_of (drawing, access->operands[i].state),
                             row_of (drawing, access), 0, "memory" }));
}

static void
add_lines (struct drawing *drawing, const struct wo_block *block)
{
  const struct wo_memory_ssa *ssa = drawing->function->memory_ssa;
  for (unsigned i = 0; i < block->successors.count; i++)
    {
      const struct wo_edge *edge = block->successors.items[i];
      unsigned from = drawing->value_rows[block->last->id];
      unsigned to = drawing->block_rows[edge->to->id];
      const char *style = wo_is_unwind_edge (edge) ? "unwind"
                          : to < from              ? "back"
                                                   : "forward";
      WO_PUSH (drawing->control.lines, ((struct line){ from, to, 0, style }));
    }
  add_memory_lines (drawing, ssa->blocks.items[block->id]->phi);
  WO_FOR_INSTRUCTIONS (value, block)
    add_memory_lines (drawing, wo_access_of (ssa, value));
}

static unsigned
bottom_of (const struct line *line)
{
  return line->from > line->to ? line->from : line->to;
}

static unsigned
top_of (const struct line *line)
{
  return line->from + line->to - bottom_of (line);
}

static int
compare_lines (const void *first, const void *second)
{
  const struct line *a = first, *b = second;
  return bottom_of (a) != bottom_of (b) ? (int) (bottom_of (a) - bottom_of (b))
                                        : (int) (top_of (b) - top_of (a));
}

/* Give each line the innermost lane that is free, or that holds another from
   the same row.  */

static void
assign_lanes (struct side *side)
{
  const struct line *last[LANE_LIMIT] = { NULL };
  if (side->lines.count)
    qsort (side->lines.items, side->lines.count, sizeof (struct line),
           compare_lines);
  for (unsigned i = 0; i < side->lines.count; i++)
    {
      struct line *line = &side->lines.items[i];
      while (line->lane + 1 < LANE_LIMIT && last[line->lane]
             && bottom_of (last[line->lane]) >= top_of (line)
             && last[line->lane]->from != line->from)
        line->lane++;
      last[line->lane] = line;
      if (line->lane >= side->lane_count)
        side->lane_count = line->lane + 1;
    }
}

/* The lines touch the blocks at X, and bulge to the right if OUTWARDS is 1 or
   to the left if it is -1.  */

static void
draw_lines (FILE *out, const struct side *side, int x, int outwards)
{
  for (unsigned i = 0; i < side->lines.count; i++)
    {
      const struct line *line = &side->lines.items[i];
      fprintf (out, "<path class=%s d=\"M%d %uh%dV%uH%dm%d -3l%d 3l%d 3\"/>\n",
               line->style, x, line->from * ROW_HEIGHT + 11,
               outwards * (int) (10 + line->lane * LANE_WIDTH),
               line->to * ROW_HEIGHT + 7, x, 5 * outwards, -5 * outwards,
               5 * outwards);
    }
}

static void
draw (FILE *out, const struct drawing *drawing)
{
  int left = MARGIN + drawing->control.lane_count * LANE_WIDTH;
  int width = 12 + drawing->longest * CHARACTER_WIDTH;
  fprintf (out, "<svg width=%u height=%u>\n",
           left + width + MARGIN + drawing->memory.lane_count * LANE_WIDTH,
           drawing->rows.count * ROW_HEIGHT);
  WO_FOR_BLOCKS (block, drawing->function)
    {
      unsigned top = drawing->block_rows[block->id];
      fprintf (out, "<rect x=%d y=%u width=%d height=%u rx=3 />\n", left,
               top * ROW_HEIGHT + 1, width,
               (drawing->value_rows[block->last->id] + 1 - top) * ROW_HEIGHT
                   + 2);
    }
  for (unsigned i = 0; i < drawing->rows.count; i++)
    {
      const struct row *row = &drawing->rows.items[i];
      fprintf (out, "<text class=%s x=%d y=%u data-line=%u>", row->style,
               left + 6, i * ROW_HEIGHT + 13, row->line);
      wo_print_escaped (out, row->text, strlen (row->text));
      fputs ("</text>\n", out);
    }
  draw_lines (out, &drawing->control, left, -1);
  draw_lines (out, &drawing->memory, left + width, 1);
  fputs ("</svg>\n", out);
}

void
wo_draw_function (FILE *out, struct wo_function *function)
{
  wo_compute_memory_ssa (function);
  struct drawing drawing
      = { .function = function,
          .block_rows = XNEWVEC (unsigned, function->block_id_limit),
          .value_rows = XNEWVEC (unsigned, function->value_id_limit) };
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  for (unsigned i = 0; i < count; i++)
    add_block (&drawing, order[i]);
  for (unsigned i = 0; i < count; i++)
    add_lines (&drawing, order[i]);
  assign_lanes (&drawing.control);
  assign_lanes (&drawing.memory);
  draw (out, &drawing);

  for (unsigned i = 0; i < drawing.rows.count; i++)
    free (drawing.rows.items[i].text);
  WO_FREE (drawing.rows);
  WO_FREE (drawing.control.lines);
  WO_FREE (drawing.memory.lines);
  free (drawing.block_rows);
  free (drawing.value_rows);
  free (order);
}
