/* The state and steps of converting one function from GIMPLE.  */

#ifndef WO_CONVERTER_H
#define WO_CONVERTER_H

#include "gimple-bridge/read/handler-table.h"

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

struct shape
{
  wo_type type; /* Of each part.  */
  unsigned count;
  unsigned size; /* The bytes that each part takes in memory.  */
  tree element;  /* The scalar type.  */

  bool packed () const
  {
    return type == WO_V128;
  }
};

/* Where a reference to memory leads: BASE + INDEX + OFFSET bytes + BIT.  */
struct place
{
  wo_value *base, *index;
  HOST_WIDE_INT offset;
  unsigned bit;
  bool index_may_be_negative;
  /* BASE is a pointer that the program has, not a part of a sum.  */
  bool base_is_object;
  /* For a bit-field, its width, and the bytes around it that may be
     rewritten, counted from OFFSET.  */
  unsigned bit_count;
  HOST_WIDE_INT window_start, window_size;
  unsigned align;
  bool is_volatile, big_endian;
  int alias_set;
  unsigned short restrict_clique, restrict_base;
};

/* A call's or a definition's parameters, as they are collected.  */
struct signature_draft
{
  auto_vec<struct wo_param, 16> params;
  wo_type result = WO_VOID;
  bool variadic = false;
  unsigned fixed_count = 0;

  bool has_result_address () const;
  const wo_signature *intern (wo_module *module);
};

inline unsigned
lane_count (tree vector_type)
{
  return TYPE_VECTOR_SUBPARTS (vector_type).to_constant ();
}

inline unsigned
byte_size (tree type)
{
  return int_size_in_bytes (type);
}

inline bool
is_half_float (tree type)
{
  return SCALAR_FLOAT_TYPE_P (type) && TYPE_PRECISION (type) == 16;
}

/* A _BitInt that no part can hold.  GCC has split the arithmetic on it, and we
   only move its limbs.  */

inline bool
has_limbs (tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) > 128;
}

inline bool
is_one_number (tree type)
{
  return !VECTOR_TYPE_P (type) && TREE_CODE (type) != COMPLEX_TYPE
         && !has_limbs (type);
}

/* Whether OPERAND is a value that lies in no memory.  */

inline bool
is_register_value (tree operand)
{
  return TREE_CODE (operand) == SSA_NAME || is_gimple_min_invariant (operand)
         || (TREE_CODE (operand) == CONSTRUCTOR
             && VECTOR_TYPE_P (TREE_TYPE (operand)));
}

/* The integer that holds a float's bits.  Any other TYPE holds its own.  */

inline wo_type
bits_type (wo_type type)
{
  return type == WO_F32    ? WO_I32
         : type == WO_F64  ? WO_I64
         : type == WO_F128 ? WO_I128
                           : type;
}

/* 0 to 5, for lanes of i8, i16, i32, i64, f32 and f64.  */

inline unsigned
lane_kind (tree element)
{
  return exact_log2 (byte_size (element))
         + (SCALAR_FLOAT_TYPE_P (element) && !is_half_float (element) ? 2 : 0);
}

/* libstdc++ resumes and destroys std::noop_coroutine by a function with no
   parameter, which GCC then calls with the frame.  We give it one.  */

inline bool
is_noop_resumer (tree function)
{
  return DECL_NAME (function)
         && id_equal (DECL_NAME (function), "__dummy_resume_destroy")
         && TYPE_ARG_TYPES (TREE_TYPE (function)) == void_list_node;
}

/* Whether a value of TYPE that passes to or from FUNCTION, which is null if it
   is not known, may come without its extension.  C lets the two sides
   disagree, and on x86 it is the receiver that extends.  */

inline bool
may_be_miscalled (tree function, tree type)
{
  return function && TREE_CODE (type) == INTEGER_TYPE
         && TYPE_PRECISION (type) < 32 && TREE_PUBLIC (function)
         && !startswith (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function)),
                         "_Z");
}

bool is_setjmp (gimple *statement);

/* What the graph calls the parameters of one unit's functions (types.cc).  */
class type_map
{
public:
  type_map (unit &owner, location_t where) : owner (owner), where (where)
  {
  }

  wo_type scalar_type (tree type) const;
  shape shape_of (tree type) const;
  /* The vector type whose parts carry TYPE as an argument or result, if it is
     a struct around one; else TYPE.  */
  static tree carrier (tree type);
  /* What DECL, which may be null, returns if it is DECLARED so.  */
  static tree real_result (tree decl, tree declared);
  void add_result (signature_draft &draft, tree type) const;
  void add_parameter (signature_draft &draft, tree type, bool fixed) const;
  /* The signature of the function DECL, or null if C leaves it open.  */
  const wo_signature *signature_of (tree decl) const;

protected:
  unit &owner;
  location_t where;

private:
  struct wo_param describe_bytes (wo_role role, tree type) const;
};

class converter : protected type_map
{
public:
  converter (unit &owner, function *fun);
  virtual ~converter ();
  converter (const converter &) = delete;
  converter &operator= (const converter &) = delete;
  wo_function *run ();

protected:
  function *const fun;
  wo_function *graph = nullptr;
  wo_builder at = {};
  auto_vec<parts> names;                /* By SSA version.  */
  auto_vec<wo_block *> blocks;          /* By basic block index.  */
  hash_map<tree, wo_value *> addresses; /* Of variables that live in memory. */
  struct edge_pair
  {
    edge source;
    wo_edge *target;
    /* For an unwind edge, the phis that stand for those at its end.  */
    const parts *stand_ins;
  };
  auto_vec<edge_pair> edges;
  wo_value *result_address = nullptr, *variable_arguments = nullptr;
  wo_value *frame_top = nullptr;
  bool has_canary = false;

  /* What GCC keeps for each of its exception regions, in words of the frame.
   */
  struct region_cells
  {
    wo_value *exception, *filter;
  };
  struct landing
  {
    wo_block *block;
    const parts *pad_phis, *dispatcher_phis;
  };
  auto_vec<region_cells> regions;
  hash_map<int_hash<int64_t, 0, -1>, landing> landings;
  handler_table handlers;

  struct jump_target
  {
    unsigned label;
    wo_value *stack; /* A cell.  */
  };
  hash_map<basic_block, jump_target> jump_targets;
  /* The calls of setjmp: the block that each has in GIMPLE, and the one that
     it begins in the graph.  */
  struct setjmp_site
  {
    basic_block source;
    wo_block *block;
  };
  auto_vec<setjmp_site> setjmp_sites;
  bool has_setjmp = false;
  /* Where a jump goes that GIMPLE has no edge for; null until one may.  */
  wo_block *stray_jumps = nullptr;
  wo_value *identity = nullptr;
  wo_value *jump_payload = nullptr, *jump_value = nullptr; /* Cells.  */

  /* unwinding.cc */
  void find_caught_tags ();
  wo_value *build_throw (wo_tag tag, wo_value *payload);
  void leave_by (wo_value *call);
  wo_value *read_cell (wo_value *&cell);
  void write_cell (wo_value *&cell, wo_value *value);
  region_cells &cells_of (unsigned region);
  parts *pass_through (wo_block *landing, edge source);
  void land_exception (landing &site, wo_value *exception, int pad, edge way);
  landing make_landing (int pad, edge to_pad, edge to_dispatcher);
  void add_landing (wo_value *call, int pad, edge to_pad, edge to_dispatcher);
  void add_unwind_edge (gcall *statement, wo_value *value);
  bool exception_builtin (gcall *call, combined_fn function);
  bool wasm_builtin (gcall *call);

  /* jumps.cc */
  wo_value *frame_identity ();
  void prepare_for_jumps ();
  jump_target &target_in (basic_block block);
  void remember_stack (basic_block target);
  unsigned setjmp_label (basic_block block);
  bool convert_setjmp (gcall *call);
  struct jump_switch;
  jump_switch begin_dispatch ();
  unsigned start_case (const jump_switch &dispatch);
  void pass_jump_on (wo_value *payload);
  void convert_dispatcher (basic_block source);
  void dispatch_stray_jumps ();
  bool jump_builtin (gcall *call, combined_fn function);

  /* function.cc */
  float frequency_of (basic_block block) const;
  void start_graph (wo_symbol *symbol);
  void receive_parameters ();
  void bind (tree decl, parts value);
  virtual void convert_block (basic_block source);
  void fill_phis (const edge_pair &pair);
  void fill_phis_after (basic_block source, unsigned first);
  wo_edge *follow (edge source);
  void start_block (wo_block *block);
  wo_block *only_if (wo_value *condition);
  void rejoin (wo_block *next);
  void trap_if (wo_value *condition, const char *handler);
  wo_value *top_of_frame ();

  /* statements.cc */
  virtual void convert_statement (gimple *statement);
  void convert_assignment (gassign *assignment);
  void convert_condition (gcond *condition);
  void set_cases (wo_value *dispatch, vec<wo_case> &cases);
  void convert_switch (gswitch *statement);
  void convert_computed_goto (ggoto *statement);
  void convert_return (greturn *statement);
  void protect_stack ();
  wo_value *canary ();

  /* asm.cc */
  void convert_asm (gasm *statement);
  void expose (tree operand);
  parts pass_tied (tree input, tree output);
  wo_value *hide (wo_value *value);

  /* values.cc */
  parts new_parts (unsigned count);
  parts single (wo_value *value);
  parts filled (tree type, bool zero);
  parts evaluate (tree expression);
  wo_value *scalar (tree expression);
  parts constant (tree value);
  parts extract (tree expression);
  parts insert_bits (tree whole, tree piece, unsigned position);
  parts reinterpret (parts value, tree from, tree to);
  void assign (tree destination, parts value);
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

  /* memory.cc */
  place locate (tree reference);
  void locate_base (tree base, place &result);
  void add_index (place &result, tree index, tree scale);
  static place place_at (wo_value *address, unsigned align);
  virtual wo_value *variable_address (tree decl);
  wo_value *address_of (const place &spot, HOST_WIDE_INT offset = 0);
  wo_value *spill (parts value, tree type);
  wo_value *annotate (wo_value *access, const place &spot);
  wo_value *load_bytes (const place &spot, HOST_WIDE_INT offset, unsigned size,
                        wo_type type);
  void store_bytes (const place &spot, HOST_WIDE_INT offset, unsigned size,
                    wo_value *value);
  wo_value *load_bit_field (const place &spot);
  void store_bit_field (const place &spot, wo_value *value);
  parts load (const place &spot, tree type);
  void store (const place &spot, tree type, parts value);
  wo_value *size_of (tree expression);
  tree fit_string (const place &to, wo_value *&size, tree string);
  void copy_aggregate (tree destination, tree source);

  /* arithmetic.cc */
  parts operate (tree_code code, tree type, tree a, tree b, tree c);
  wo_value *extend_from (wo_value *value, unsigned precision, bool is_signed);
  wo_value *normalise (wo_value *value, tree type);
  wo_value *swap_bytes (wo_value *value, unsigned size);
  wo_value *widen_half (wo_value *value, tree type);
  wo_value *float_as (wo_value *value, tree type);
  wo_value *convert_scalar (wo_value *value, tree from, tree to);
  wo_value *truth (tree expression);
  wo_value *from_truth (wo_value *condition, tree type, bool in_vector);
  wo_value *compare (tree_code code, tree type, wo_value *a, wo_value *b);
  wo_value *compare_whole (tree_code code, tree a, tree b);
  wo_value *scalar_operation (tree_code code, tree type, wo_value *a,
                              tree a_type, wo_value *b, tree b_type);
  wo_value *float_operation (tree_code code, wo_value *a, wo_value *b);
  wo_value *integer_operation (tree_code code, tree type, wo_value *a,
                               wo_value *b);
  wo_value *divide (tree_code code, tree type, wo_value *a, wo_value *b);
  wo_value *rotate (bool left, tree type, wo_value *a, wo_value *count);
  wo_value *magnitude (wo_value *value);

  /* overflow.cc */
  struct typed
  {
    wo_value *value;
    tree type;
  };
  parts checked (tree_code code, tree type, typed a, typed b);
  wo_value *sum_overflows (tree_code code, tree type, wo_value *sum, typed a,
                           typed b);
  wo_value *product_overflows (tree type, typed a, typed b);
  wo_value *is_negative (typed number);

  /* vectors.cc */
  parts lanes_of (parts value, tree type);
  wo_value *read_lane (wo_value *vector, tree element, unsigned lane);
  wo_value *splat (wo_value *value, tree element);
  wo_value *join (wo_value *low, wo_value *high, unsigned size);
  parts with_lane (parts value, tree type, unsigned lane, wo_value *scalar);
  parts from_lanes (parts lanes, tree type);
  parts construct_vector (tree constructor);
  wo_value *shuffle (wo_value *a, wo_value *b, const unsigned char *bytes);
  wo_value *shift_bytes_down (wo_value *vector, unsigned count);
  parts permute (tree type, tree a, tree b, tree selector);
  parts vector_operation (tree_code code, tree type, tree a, tree b, tree c);
  wo_value *shift_lanes (tree_code code, tree element, wo_value *value,
                         wo_value *count, tree source);
  parts lanewise (tree_code code, tree type, tree a, tree b);
  parts vector_select (tree type, parts mask, tree mask_type, tree a, tree b);
  parts reduce (tree_code code, tree vector);

  /* simd.cc */
  wo_value *simd_operation (tree_code code, tree element, wo_value *a,
                            wo_value *b);
  wo_value *simd_compare (tree_code code, tree element, wo_value *a,
                          wo_value *b);
  wo_value *simd_shift (tree_code code, tree element, wo_value *a,
                        wo_value *count);
  wo_value *narrow_lanes (wo_value *a, wo_value *b, unsigned count,
                          unsigned size, unsigned first, unsigned kept);
  wo_value *simd_convert (wo_value *value, tree from, tree to);
  wo_value *simd_function (combined_fn function, tree element, wo_value *a,
                           wo_value *b);
  wo_value *simd_regroup (tree_code code, tree type, tree a, tree b, tree c);
  parts regroup (tree_code code, tree type, tree a, tree b, tree c);

  /* intrinsics.cc */
  bool load_with_zeros (gcall *call, unsigned size);
  bool has_one_part (tree value, wo_type type);
  bool simd_builtin (gcall *call, const char *name);

  /* calls.cc */
  void convert_call (gcall *call);
  void ordinary_call (gcall *call, wo_value *callee);
  void pass_argument (signature_draft &draft, vec<wo_value *> &values,
                      tree argument, bool fixed);
  wo_value *result_destination (gcall *call, tree type, bool &direct);
  void set_result (gcall *call, wo_value *value);
  wo_value *argument (gcall *call, unsigned index);

  /* builtins.cc */
  bool convert_builtin (gcall *call);
  bool memory_builtin (gcall *call, combined_fn function);
  bool frame_builtin (gcall *call, combined_fn function);
  bool internal_function (gcall *call, combined_fn function);

  /* math.cc */
  bool math_builtin (gcall *call, combined_fn function);
  wo_value *scalar_function (combined_fn function, tree type, tree operand,
                             wo_value *a, wo_value *b);
  wo_value *count_bits (combined_fn function, tree operand, wo_value *a);
  wo_value *widened_function (combined_fn function, tree type, wo_value *a,
                              wo_value *b);
  wo_value *libm (const char *name,
                  std::initializer_list<wo_value *> arguments);

  /* newer-builtins.cc */
  bool newer_builtin (gcall *call, combined_fn function);
  bool bit_int_function (gcall *call, combined_fn function);
  bool crc_function (gcall *call, combined_fn function);
  wo_value *newer_scalar (combined_fn function, tree type, tree operand,
                          wo_value *a, wo_value *b);
  wo_value *newer_simd (combined_fn function, tree element, wo_value *a,
                        wo_value *b);
  wo_value *saturate (tree_code code, tree type, wo_value *a, wo_value *b);
  wo_value *is_signalling (tree type, wo_value *a);

  /* atomics.cc */
  bool atomic_builtin (gcall *call, combined_fn function);
  wo_value *atomic_load (wo_value *address, tree type);
  void atomic_store (wo_value *address, tree type, wo_value *value);
  wo_value *compare_and_swap (wo_value *address, tree type, wo_value *expected,
                              wo_value *desired, wo_value *&old);
  void barrier ();
};

} // namespace wasmopt

#endif
