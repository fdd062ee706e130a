/* Which binding of each holder is in force at a point of the source.

   Where paths join, one stays in force only if all bring the same value.  */

#include "wasm/debug/describe.h"

/* Beyond this many holders times blocks, a binding ends with its block.  */
#define MOST_CELLS (1u << 22)

/* A binding is named by its index plus 1, and 0 is for none.  */
struct wo_bindings
{
  const struct wo_source *source;
  unsigned *on_entry; /* A row for each block; or null.  */
  unsigned *in_force; /* By holder.  */
  unsigned *hidden;   /* By binding: the one that it took over from.  */
  unsigned block, next;
};

static struct wo_term
term_of (const struct wo_source *source, unsigned binding)
{
  return binding ? source->bindings.items[binding - 1].value
                 : (struct wo_term){ 0 };
}

static bool
agree (const struct wo_source *source, unsigned first, unsigned second)
{
  struct wo_term a = term_of (source, first), b = term_of (source, second);
  return a.is_known && b.is_known && a.base == b.base && a.number == b.number;
}

static void
enter_block (struct wo_bindings *state, unsigned block)
{
  size_t count = state->source->holders.count;
  if (state->on_entry)
    memcpy (state->in_force, state->on_entry + block * count,
            count * sizeof (unsigned));
  else
    for (unsigned i = state->source->blocks.items[state->block].first_binding;
         i < state->next; i++)
      state->in_force[state->source->bindings.items[i].holder] = 0;
  state->block = block;
  state->next = state->source->blocks.items[block].first_binding;
}

static void
move_within_block (struct wo_bindings *state, unsigned end)
{
  const struct wo_source_binding *bindings = state->source->bindings.items;
  for (; state->next < end; state->next++)
    {
      unsigned *current = &state->in_force[bindings[state->next].holder];
      state->hidden[state->next] = *current;
      *current = state->next + 1;
    }
  for (; state->next > end; state->next--)
    state->in_force[bindings[state->next - 1].holder]
        = state->hidden[state->next - 1];
}

/* Let BLOCK's row take in what leaves FROM, and return whether it changed.  If
   it IS_FIRST, the row is empty so far.  */

static bool
flow (struct wo_bindings *state, unsigned from, unsigned block, bool is_first)
{
  const struct wo_source *source = state->source;
  unsigned *row = state->on_entry + (size_t) block * source->holders.count;
  enter_block (state, from);
  move_within_block (state, source->blocks.items[from].binding_end);
  bool changed = is_first;
  for (unsigned i = 0; i < source->holders.count; i++)
    if (is_first)
      row[i] = state->in_force[i];
    else if (row[i] && row[i] != state->in_force[i]
             && !agree (source, row[i], state->in_force[i]))
      {
        row[i] = 0;
        changed = true;
      }
  return changed;
}

static void
solve (struct wo_bindings *state)
{
  const struct wo_source *source = state->source;
  /* When each row last changed, and when it last took in its predecessors.  */
  unsigned *changed_at = XCNEWVEC (unsigned, source->blocks.count);
  unsigned *visited_at = XCNEWVEC (unsigned, source->blocks.count);
  unsigned now = changed_at[0] = 1;
  for (unsigned before = 0; before != now;)
    {
      before = now;
      for (unsigned i = 1; i < source->blocks.count; i++)
        {
          const struct wo_source_block *block = &source->blocks.items[i];
          unsigned since = visited_at[i];
          visited_at[i] = now;
          for (unsigned k = block->first_predecessor;
               k < block->predecessor_end; k++)
            {
              unsigned from = source->predecessors.items[k];
              if (changed_at[from] > since
                  && flow (state, from, i, !changed_at[i]))
                changed_at[i] = ++now;
            }
        }
    }
  free (changed_at);
  free (visited_at);
}

struct wo_bindings *
wo_start_bindings (const struct wo_source *source)
{
  struct wo_bindings *state = XCNEW (struct wo_bindings);
  state->source = source;
  state->in_force = XCNEWVEC (unsigned, source->holders.count);
  state->hidden = XCNEWVEC (unsigned, source->bindings.count);
  size_t cells = (size_t) source->holders.count * source->blocks.count;
  if (source->bindings.count && cells <= MOST_CELLS)
    {
      state->on_entry = XCNEWVEC (unsigned, cells);
      solve (state);
    }
  enter_block (state, 0);
  return state;
}

void
wo_free_bindings (struct wo_bindings *state)
{
  free (state->on_entry);
  free (state->in_force);
  free (state->hidden);
  free (state);
}

void
wo_go_to_point (struct wo_bindings *state, const struct wo_point *point)
{
  if (point->block != state->block)
    enter_block (state, point->block);
  move_within_block (state, point->binding_end);
}

struct wo_term
wo_bound_term (const struct wo_bindings *state, unsigned holder)
{
  return term_of (state->source, state->in_force[holder]);
}
