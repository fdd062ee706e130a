/* Writing a function's table of handlers.  */

#include "gimple-bridge/read/handler-table.h"

namespace wasmopt
{

handler_table::~handler_table ()
{
  wo_bytes_free (&rows);
  wo_bytes_free (&actions);
}

/* The filters to try, innermost first, until one that takes everything.  */

static void
list_filters (eh_region region, vec<int> &filters)
{
  for (; region && region->type != ERT_MUST_NOT_THROW; region = region->outer)
    if (region->type == ERT_ALLOWED_EXCEPTIONS)
      filters.safe_push (region->u.allowed.filter);
    else if (region->type == ERT_TRY)
      for (eh_catch clause = region->u.eh_try.first_catch; clause;
           clause = clause->next_catch)
        {
          for (tree link = clause->filter_list; link; link = TREE_CHAIN (link))
            filters.safe_push ((int) TREE_INT_CST_LOW (TREE_VALUE (link)));
          if (!clause->type_list)
            return;
        }
}

int
handler_table::add_row (eh_region region)
{
  auto_vec<int> filters;
  list_filters (region, filters);
  if (filters.is_empty ())
    return -1;

  /* Its start, length, landing pad and first action.  */
  for (size_t field :
       { (size_t) row_count, size_t (1), size_t (1), actions.size + 1 })
    wo_put_uleb (&rows, field);
  for (unsigned i = 0; i < filters.length (); i++)
    {
      wo_put_sleb (&actions, filters[i]);
      /* The next action lies just past this byte.  */
      wo_put_byte (&actions, i + 1 < filters.length ());
    }
  return row_count++;
}

wo_symbol *
handler_table::symbol (unit &owner)
{
  if (!table)
    table = owner.new_constant ("handlers");
  return table;
}

void
handler_table::finish (unit &owner, function *fun)
{
  if (!table)
    return;
  enum
  {
    ABSOLUTE_POINTER = 0,
    ULEB128 = 1,
    OMITTED = 0xff
  };
  wo_bytes middle = {}, whole = {};
  wo_put_byte (&middle, ULEB128);
  wo_put_sized (&middle, &rows);
  wo_put_bytes (&middle, actions.data, actions.size);
  unsigned type_count = vec_safe_length (fun->eh->ttype_data);
  wo_put_byte (&whole, OMITTED);
  wo_put_byte (&whole, ABSOLUTE_POINTER);
  wo_put_uleb (&whole, middle.size + 4UL * type_count);
  wo_put_bytes (&whole, middle.data, middle.size);
  wo_bytes_free (&middle);

  /* Types are counted back from the end of their list, and the exception
     specifications on from there.  */
  for (unsigned i = type_count; i-- > 0;)
    {
      tree type = (*fun->eh->ttype_data)[i];
      if (type)
        {
          tree address = TYPE_P (type) ? lookup_type_for_runtime (type) : type;
          STRIP_NOPS (address);
          wo_data_pointer pointer
              = { (uint32_t) whole.size,
                  owner.symbol_for (TREE_OPERAND (address, 0)), 0 };
          WO_PUSH (table->pointers, pointer);
        }
      wo_put_u32 (&whole, 0);
    }
  for (unsigned i = 0; i < vec_safe_length (fun->eh->ehspec_data.other); i++)
    wo_put_byte (&whole, (*fun->eh->ehspec_data.other)[i]);
  table->bytes = whole.data;
  table->size = whole.size;
}

} // namespace wasmopt
