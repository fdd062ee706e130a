/* Converting a body to the legacy encoding of exceptions.

   A try_table becomes a try whose handlers branch to the clauses' labels.

   There is no exnref, though, and rethrow works only inside a handler.  So a
   landing, a block that gives an exnref, becomes a try, and the code after it
   as far as the end of the enclosing arm becomes its handler.  Clauses reach
   it by delegate.  An inner try sends all other exceptions past it.

       block $landing (result exnref)          try $landing
                                                 try
         try_table (catch_all_ref $landing)        try
           A                                         A
         end                                       delegate $landing
         ...                                       ...
                                                 delegate $around
       end                                     catch_all
       local.set $caught
       B                                         B
       local.get $caught
       throw_ref                                 rethrow $landing
                                               end

   A landing that only throws again stays a block, to which delegate can also
   go.  Any other use of an exnref is refused.  */

#include "wasm/optimize/encodings/encodings.h"
#include "wasm/optimize/live-locals.h"

/* An open block of the old code.  */
struct frame
{
  const struct wasm_decoded *opener; /* Null for the function.  */
  struct wasm_types results;
  enum
  {
    NO_LANDING,
    THROWS_AGAIN,
    HAS_HANDLER
  } landing;
  bool is_reached; /* By a clause, so that TAG is known.  */
  uint32_t tag;
};

/* The handler that a landing has become.  */
struct handler
{
  unsigned depth; /* How many old blocks are open around it.  */
  uint32_t level;
  uint32_t local;  /* That held its exnref, or WASM_NO_INDEX.  */
  unsigned number; /* Among the function's handlers.  */
};

struct converter
{
  struct wasm_conversion *conversion;
  struct wasm_rewrite *rewrite;
  WO_VEC (struct frame) frames;
  WO_VEC (struct handler) open, all;
  /* By instruction: 1 + the number of the handler whose exnref it sets or
     gets, or else 0.  */
  unsigned *owners;
  bool shares_locals; /* A handler has the local of one around it.  */
};

static struct frame *
frame_at (const struct converter *converter, uint32_t label)
{
  return &converter->frames.items[converter->frames.count - 1 - label];
}

static void
open_block (struct converter *converter, unsigned index)
{
  struct wasm_conversion *conversion = converter->conversion;
  const struct wasm_decoded *code = converter->rewrite->code.items;
  struct wasm_signature type
      = wo_block_signature (converter->rewrite->module, &code[index]);
  struct frame frame = { &code[index], .results = type.results };
  if (code[index].op == WASM_BLOCK && type.results.count
      && type.results.items[type.results.count - 1] == WASM_TYPE_EXNREF)
    {
      frame.landing
          = code[conversion->arm_ends[index] + 1].op == WASM_THROW_REF
                ? THROWS_AGAIN
                : HAS_HANDLER;
      /* Without an exnref to give, no code runs off its end.  */
      frame.results.count = 0;
    }

  if (frame.landing == HAS_HANDLER)
    wo_open_level (conversion, WASM_TRY, type.params,
                   frame_at (converter, 0)->results);
  enum wasm_op op
      = frame.landing == HAS_HANDLER || code[index].op == WASM_TRY_TABLE
            ? WASM_TRY
            : code[index].op;
  WO_PUSH (conversion->labels,
           wo_open_level (conversion, op, type.params, frame.results));
  WO_PUSH (converter->frames, frame);
}

/* The level to delegate to for CLAUSE, which gives a reference.  */

static uint32_t
reach_landing (struct converter *converter, struct wasm_catch clause)
{
  struct frame *frame = frame_at (converter, clause.label);
  if (frame->landing == NO_LANDING)
    converter->rewrite->problem = WO_EXNREF_IS_A_VALUE;
  /* A handler that takes no values can catch all.  */
  if (clause.tag != WASM_NO_INDEX && frame->landing == HAS_HANDLER
      && wo_tag_signature (converter->rewrite->module, clause.tag)
             ->params.count)
    {
      if (frame->is_reached && frame->tag != clause.tag)
        converter->rewrite->problem
            = "one handler takes the values and the exnref of several tags";
      frame->tag = clause.tag;
    }
  else
    frame->tag = WASM_NO_INDEX;
  frame->is_reached = true;
  return wo_level_of (converter->conversion, clause.label)
         - (frame->landing == HAS_HANDLER);
}

static void
put_handler_start (struct wo_bytes *out, uint32_t tag)
{
  wo_put_op (out, tag == WASM_NO_INDEX ? WASM_CATCH_ALL : WASM_CATCH, tag);
}

static void
close_table (struct converter *converter, const struct wasm_decoded *table)
{
  struct wasm_conversion *conversion = converter->conversion;
  struct wo_bytes *out = &converter->rewrite->out;
  struct wo_reader clauses = table->list;
  for (uint32_t i = 0; i < table->count; i++)
    {
      struct wasm_catch clause = wo_get_catch (&clauses);
      bool catches_all = clause.tag == WASM_NO_INDEX;
      if (i == 0 && catches_all && clause.gives_reference)
        {
          wo_put_to_level (conversion, WASM_DELEGATE,
                           reach_landing (converter, clause));
          return;
        }
      put_handler_start (out, clause.tag);
      if (clause.gives_reference)
        {
          struct wasm_types none = { 0 };
          wo_open_level (conversion, WASM_TRY, none, none);
          wo_put_op (out, WASM_RETHROW, 1);
          wo_put_to_level (conversion, WASM_DELEGATE,
                           reach_landing (converter, clause));
          wo_put_op (out, WASM_UNREACHABLE, 0);
        }
      else
        wo_put_to_level (conversion, WASM_BR,
                         wo_level_of (conversion, clause.label));
      if (catches_all)
        break;
    }
  wo_close_level (conversion);
}

/* The innermost open handler whose exnref was put in LOCAL, or null.  */

static const struct handler *
find_handler (const struct converter *converter, uint32_t local)
{
  for (unsigned i = converter->open.count; i-- > 0;)
    if (converter->open.items[i].local == local)
      return &converter->open.items[i];
  return NULL;
}

/* Start the handler of LANDING, whose exnref the instruction USER takes.  */

static void
start_handler (struct converter *converter, const struct frame *landing,
               unsigned user)
{
  struct wasm_conversion *conversion = converter->conversion;
  struct wasm_rewrite *rewrite = converter->rewrite;
  wo_put_to_level (conversion, WASM_DELEGATE, conversion->level - 2);
  wo_put_op (&rewrite->out, WASM_UNREACHABLE, 0);
  put_handler_start (&rewrite->out,
                     landing->is_reached ? landing->tag : WASM_NO_INDEX);
  if (!landing->is_reached)
    wo_put_op (&rewrite->out, WASM_UNREACHABLE, 0);

  struct handler handler = { converter->frames.count, conversion->level,
                             WASM_NO_INDEX, converter->all.count };
  if (rewrite->code.items[user].op == WASM_LOCAL_SET)
    {
      handler.local = rewrite->code.items[user].index;
      converter->owners[user] = handler.number + 1;
      converter->shares_locals |= !!find_handler (converter, handler.local);
    }
  else if (rewrite->code.items[user].op != WASM_DROP)
    rewrite->problem = WO_EXNREF_IS_A_VALUE;
  WO_PUSH (converter->open, handler);
  WO_PUSH (converter->all, handler);
}

/* These convert the instruction INDEX, and return true if that takes care of
   the next one too.  */

static bool
end_arm (struct converter *converter, unsigned index)
{
  struct wasm_conversion *conversion = converter->conversion;
  const struct wasm_decoded *next = &converter->rewrite->code.items[index];
  for (; converter->open.count
         && WO_LAST (converter->open).depth == converter->frames.count;
       converter->open.count--)
    wo_close_level (conversion);
  struct frame frame = WO_LAST (converter->frames);
  converter->frames.count -= wo_closes (next->op);
  if (!frame.landing && !(frame.opener && frame.opener->op == WASM_TRY_TABLE))
    {
      wo_put_relabelled (conversion, next);
      return false;
    }

  conversion->labels.count--;
  if (frame.landing == HAS_HANDLER)
    start_handler (converter, &frame, index + 1);
  else if (frame.landing == THROWS_AGAIN)
    {
      wo_close_level (conversion);
      wo_put_op (&converter->rewrite->out, WASM_UNREACHABLE, 0);
    }
  else
    close_table (converter, frame.opener);
  return frame.landing != NO_LANDING;
}

static bool
convert (struct converter *converter, unsigned index)
{
  struct wasm_rewrite *rewrite = converter->rewrite;
  const struct wasm_decoded *next = &rewrite->code.items[index];
  if (wo_ends_arm (next->op))
    return end_arm (converter, index);
  if (wo_opens (next->op))
    open_block (converter, index);
  else if (wasm_ops[next->op].immediate != IMMEDIATE_LOCAL
           || rewrite->locals.items[next->index] != WASM_TYPE_EXNREF)
    wo_put_relabelled (converter->conversion, next);
  else
    {
      const struct handler *handler = find_handler (converter, next->index);
      if (handler && next->op == WASM_LOCAL_GET
          && next[1].op == WASM_THROW_REF)
        {
          converter->owners[index] = handler->number + 1;
          wo_put_to_level (converter->conversion, WASM_RETHROW,
                           handler->level);
          return true;
        }
      rewrite->problem = WO_EXNREF_IS_A_VALUE;
    }
  return false;
}

/* Each rethrow has named the innermost handler that set its local.  Whether
   another, inside that one, may have set the local since.  To find out, give
   each handler a variable, and ask what is live where each is set.  */

static bool
overwrites_exnref (const struct converter *converter)
{
  const struct wasm_rewrite *rewrite = converter->rewrite;
  WO_VEC (struct wasm_decoded) code = { 0 };
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      struct wasm_decoded next = rewrite->code.items[i];
      if (converter->owners[i])
        next.index = converter->owners[i] - 1;
      else if (wasm_ops[next.op].immediate == IMMEDIATE_LOCAL)
        continue;
      WO_PUSH (code, next);
      /* Liveness is reported at calls.  */
      if (next.op == WASM_LOCAL_SET)
        WO_PUSH (code, ((struct wasm_decoded){ .op = WASM_CALL }));
    }

  struct obstack storage;
  obstack_init (&storage);
  const struct handler *all = converter->all.items;
  bool **live = wo_find_live_locals (
      code.items, code.count, converter->all.count, WASM_AT_CALLS, &storage);
  bool overwrites = false;
  for (unsigned i = 0; i < code.count; i++)
    if (code.items[i].op == WASM_LOCAL_SET && live[i + 1])
      for (unsigned set = code.items[i].index, k = 0; k < set; k++)
        overwrites |= live[i + 1][k] && all[k].local == all[set].local;
  obstack_free (&storage, NULL);
  WO_FREE (code);
  return overwrites;
}

void
wo_convert_to_legacy (struct wasm_conversion *conversion)
{
  struct wasm_rewrite *rewrite = conversion->rewrite;
  struct wasm_signature type
      = *wo_function_signature (rewrite->module, rewrite->function);
  struct converter converter
      = { conversion, rewrite,
          .owners = XCNEWVEC (unsigned, rewrite->code.count) };
  WO_PUSH (converter.frames, ((struct frame){ .results = type.results }));
  bool is_done = false;
  for (unsigned i = 0; i < rewrite->code.count && !rewrite->problem; i++)
    {
      rewrite->starts[i] = rewrite->out.size;
      is_done = !is_done && convert (&converter, i);
    }
  if (!rewrite->problem && converter.shares_locals
      && overwrites_exnref (&converter))
    rewrite->problem = WO_EXNREF_IS_A_VALUE;

  /* They are unused now, but the others keep their indexes.  */
  for (uint32_t i = type.params.count; i < rewrite->locals.count; i++)
    if (rewrite->locals.items[i] == WASM_TYPE_EXNREF)
      rewrite->locals.items[i] = WASM_TYPE_I32;
  WO_FREE (converter.frames);
  WO_FREE (converter.open);
  WO_FREE (converter.all);
  free (converter.owners);
}
