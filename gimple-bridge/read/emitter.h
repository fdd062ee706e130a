/* The graph of the function that is being converted, and the place in it where
   instructions go.  */

#ifndef WO_READ_EMITTER_H
#define WO_READ_EMITTER_H

#include "gimple-bridge/read/types.h"

namespace wasmopt
{

/* A GIMPLE value is held in one or more values of the graph: a complex number
   in two, and a vector in v128s or else in one for each lane.  An integer is
   extended from its precision to its part's width as its sign says, and a
   _Float16 is an i32 that holds its bits.  */
struct parts
{
  wo_value **items;
  unsigned count;

  wo_value *&operator[] (unsigned index) const
  {
    gcc_assert (index < count);
    return items[index];
  }
};

wo_location graph_location (location_t where);

class emitter : public type_map
{
public:
  emitter (unit &owner, location_t where) : type_map (owner, where)
  {
  }
  virtual ~emitter ();
  emitter (const emitter &) = delete;
  emitter &operator= (const emitter &) = delete;

  wo_value *integer (wo_type type, int64_t number);
  wo_value *integer (wo_type type, const wide_int &number);
  wo_value *op (wo_opcode opcode, wo_value *a);
  wo_value *op (wo_opcode opcode, wo_value *a, wo_value *b);
  wo_value *op_with (wo_opcode opcode, wo_value *a, int64_t number);
  wo_value *cast (wo_opcode opcode, wo_type type, wo_value *a);
  wo_value *resize (wo_value *a, wo_type type, bool is_signed = false);
  wo_value *choose (wo_value *condition, wo_value *a, wo_value *b);
  wo_value *library (const char *name, wo_type result,
                     std::initializer_list<wo_value *> arguments);
  void barrier ();
  wo_value *read_cell (wo_value *&cell);
  void write_cell (wo_value *&cell, wo_value *value);

  parts new_parts (unsigned count);
  parts single (wo_value *value);
  parts filled (tree type, bool zero);

  void start_block (wo_block *block);
  wo_block *only_if (wo_value *condition);
  void rejoin (wo_block *next);
  void trap_if (wo_value *condition, const char *handler);
  void set_cases (wo_value *dispatch, vec<wo_case> &cases);

  wo_function *graph = nullptr; /* Ours to free, unless it is taken.  */
  wo_builder at = {};

protected:
  void start_graph (wo_symbol *symbol);
  /* CALL, just made, has no statement in GIMPLE, but may end in longjmp.  */
  virtual void catch_jumps_from (wo_value *call) = 0;
};

} // namespace wasmopt

#endif
