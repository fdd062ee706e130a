/* Landings, try markers, and the repair of unwind mismatches.  */

#include "wasm/backend/try.h"

/* Until now an unwind arc has been like any other, free to be redirected and
   to go backwards.  Put a landing on it: one for all the forward arcs into a
   node, and one for all the backward arcs.  */

void
wo_add_landings (struct wasm_function *function)
{
  if (!function->graph->caught_tags)
    return;
  struct wo_digraph graph;
  wo_analyse_nodes (function, &graph);
  unsigned *landings = XCNEWVEC (unsigned, 2 * (size_t) graph.node_count);
  for (unsigned i = 0; i < graph.reached_count; i++)
    {
      unsigned from = graph.order[i];
      if (function->nodes.items[from].kind != NODE_INVOKE)
        continue;
      unsigned to = function->nodes.items[from].successors.items[1];
      unsigned *landing = &landings[2 * to + (graph.rank[to] <= i)];
      if (!*landing)
        {
          *landing = wo_add_jump_node (function, to);
          struct wasm_node *node = &function->nodes.items[*landing];
          node->is_landing = true;
          wo_emit (&node->code, WASM_LOCAL_SET, function->payload_local);
        }
      function->nodes.items[from].successors.items[1] = *landing;
    }
  free (landings);
  wo_digraph_free (&graph);
}

/* A try_table that sends what the function catches to the block TARGET.  */

static struct wasm_instruction *
open_table (struct wasm_function *function, unsigned target)
{
  struct wasm_instruction *table
      = wo_emit (&function->body, WASM_TRY_TABLE, WO_UNNAMED_LABEL);
  table->catches.label = target;
  table->catches.tags
      = target == WO_RETHROW_LABEL ? 0 : function->graph->caught_tags;
  return table;
}

void
wo_open_try (struct wasm_function *function, unsigned landing)
{
  bool standard = function->options->exnref;
  wo_emit (&function->body, standard ? WASM_BLOCK : WASM_TRY,
           wo_block_label (landing))
      ->type
      = WO_I32;
  if (standard)
    open_table (function, wo_block_label (landing))->type = WO_I32;
}

/* Nothing runs off the end of the code inside, but a validator cannot always
   tell.  */

static void
seal (struct wasm_sequence *body, enum wasm_op op)
{
  if (!wo_ends_in_transfer (body))
    wo_emit (body, op, 0);
}

void
wo_close_try (struct wasm_function *function)
{
  struct wasm_sequence *body = &function->body;
  seal (body, WASM_UNREACHABLE);
  if (function->options->exnref)
    wo_emit (body, WASM_END, 0);
  else
    for (unsigned tag = 0; tag < WO_TAG_COUNT; tag++)
      if (function->graph->caught_tags >> tag & 1)
        wo_emit (body, WASM_CATCH, tag);
  wo_emit (body, WASM_END, 0);
}

/* Start a marker that leaves TYPE and unwinds to the label TARGET; or if one
   like it has just ended, carry on with that.  */

static void
open_repair (struct wasm_function *function, unsigned target,
             enum wo_type type)
{
  struct wasm_sequence *body = &function->body;
  if (body->count == function->last_repair.end && type == WO_VOID
      && target == function->last_repair.target)
    {
      body->count--;
      return;
    }
  function->repairs[target != WO_FUNCTION_LABEL]++;
  if (!function->options->exnref)
    wo_emit (body, WASM_TRY, WO_UNNAMED_LABEL);
  else
    open_table (function,
                target == WO_FUNCTION_LABEL ? WO_RETHROW_LABEL : target);
  WO_LAST (*body).type = type;
}

static void
close_repair (struct wasm_function *function, unsigned target)
{
  wo_emit (&function->body,
           function->options->exnref ? WASM_END : WASM_DELEGATE, target);
  function->last_repair.end = function->body.count;
  function->last_repair.target = target;
}

/* What NODE's code leaves on the stack.  */

static enum wo_type
type_left (const struct wasm_function *function, const struct wasm_node *node)
{
  return node->kind == NODE_BRANCH || node->kind == NODE_TABLE ? WO_I32
         : node->kind == NODE_RETURN ? function->graph->signature->result
                                     : WO_VOID;
}

void
wo_write_code (struct wasm_function *function, const struct wasm_node *node,
               unsigned innermost)
{
  const struct wasm_sequence *code = &node->code;
  unsigned around = innermost == WO_NO_NODE ? WO_FUNCTION_LABEL
                                            : wo_block_label (innermost);
  unsigned landing = node->kind == NODE_INVOKE
                         ? wo_block_label (node->successors.items[1])
                         : WO_FUNCTION_LABEL;
  for (unsigned start = 0, end; start < code->count; start = end)
    {
      /* A statement's calls all unwind to one place.  */
      unsigned target = around;
      for (end = start;
           end < code->count
           && (end == start || !code->items[end].starts_statement);
           end++)
        if (code->items[end].unwinds)
          target = code->items[end].unwinds == UNWINDS_TO_LANDING
                       ? landing
                       : WO_FUNCTION_LABEL;

      if (target != around)
        open_repair (function, target,
                     end == code->count ? type_left (function, node)
                                        : WO_VOID);
      for (unsigned i = start; i < end; i++)
        {
          WO_PUSH (function->body, code->items[i]);
          if (code->items[i].unwinds)
            WO_LAST (function->body).catcher
                = code->items[i].unwinds == UNWINDS_TO_LANDING
                      ? landing
                      : WO_FUNCTION_LABEL;
        }
      if (target != around)
        close_repair (function, target);
    }
}

void
wo_finish_tries (struct wasm_function *function)
{
  struct wasm_sequence *body = &function->body;
  if (!function->options->exnref || function->repairs[0] == 0)
    return;
  seal (body, function->graph->signature->result == WO_VOID
                  ? WASM_RETURN
                  : WASM_UNREACHABLE);
  wo_emit (body, WASM_END, 0);
  wo_emit (body, WASM_THROW_REF, 0);
  wo_emit (body, WASM_NOP, 0);
  memmove (body->items + 1, body->items,
           (body->count - 1) * sizeof *body->items);
  body->items[0] = (struct wasm_instruction){ .op = WASM_BLOCK,
                                              .type = WASM_EXNREF,
                                              .index = WO_RETHROW_LABEL };
}

/* Verification.  It trusts only the markers and the depths that they name.  */

struct scope
{
  const struct wasm_instruction *marker;
  unsigned end;     /* Where its catch, delegate or end is.  */
  unsigned catcher; /* The label that a throw inside it arrives at.  */
};

/* Where each marker's protected code ends.  */

static unsigned *
match_markers (const struct wasm_sequence *body)
{
  unsigned *ends = XCNEWVEC (unsigned, body->count);
  WO_VEC (unsigned) open = { 0 };
  for (unsigned i = 0; i < body->count; i++)
    {
      enum wasm_op op = body->items[i].op;
      if (wo_opens (op))
        WO_PUSH (open, i);
      else if (open.count && (op == WASM_CATCH || wo_closes (op)))
        {
          if (!ends[WO_LAST (open)])
            ends[WO_LAST (open)] = i;
          open.count -= wo_closes (op);
        }
    }
  WO_FREE (open);
  return ends;
}

char *
wo_verify_unwinding (const struct wasm_function *function)
{
  const struct wasm_sequence *body = &function->body;
  unsigned *ends = match_markers (body);
  WO_VEC (struct scope) scopes = { 0 };
  WO_PUSH (scopes, ((struct scope){ NULL, 0, WO_FUNCTION_LABEL }));
  char *report = NULL;
  for (unsigned i = 0; i < body->count && !report; i++)
    {
      const struct wasm_instruction *next = &body->items[i];
      const struct scope *top = &WO_LAST (scopes);
      struct scope scope = { next, ends[i], top->catcher };
      if (next->unwinds && next->catcher != top->catcher)
        report = xasprintf (
            "in %s, the call at instruction %u unwinds to label "
            "%u, and should to %u",
            function->graph->symbol->name, i, top->catcher, next->catcher);
      else if (next->op == WASM_TRY)
        scope.catcher = body->items[ends[i]].op == WASM_DELEGATE
                            ? top[-(int) body->items[ends[i]].index].catcher
                            : next->index;
      else if (next->op == WASM_TRY_TABLE)
        {
          const struct scope *target = top - next->catches.label;
          bool throws_again
              = body->items[target->end + 1].op == WASM_THROW_REF;
          scope.catcher
              = throws_again ? target[-1].catcher : target->marker->index;
        }
      if (wo_opens (next->op))
        WO_PUSH (scopes, scope);
      else if (wo_closes (next->op))
        scopes.count--;
    }
  WO_FREE (scopes);
  free (ends);
  return report;
}
