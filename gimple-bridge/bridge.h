/* The bridge from GCC's GIMPLE and trees to the graph.  */

#ifndef WO_BRIDGE_H
#define WO_BRIDGE_H

#include "gimple-bridge/gcc-headers.h"

extern "C"
{
#include "graph/builder.h"
}

namespace wasmopt
{

/* Thrown once a diagnostic has said what cannot be compiled.  */
struct refusal
{
};

/* Say that WHAT, at WHERE, has no meaning in WebAssembly.  */
[[noreturn]] void refuse (location_t where, const char *what);

/* The file, line and column of LOCATION, which is one of GCC's.  */
wo_source_position source_position (wo_location location);

/* How the C ABI sees a type.  */
struct passing
{
  enum
  {
    SCALAR,   /* It is, or holds nothing but, one SOLE.  */
    EMPTY,    /* It holds no data.  */
    AGGREGATE /* Any other, complex numbers included.  */
  } kind;
  tree sole;
};

passing classify (tree type);

/* How a table finds a constant by its bytes and pointers.  */
struct by_contents : nofree_ptr_hash<wo_symbol>
{
  static hashval_t hash (const wo_symbol *constant);
  static bool equal (const wo_symbol *a, const wo_symbol *b);
};

/* The translation unit: its symbols and their data.  It keeps no tree, since
   GCC collects garbage between functions.  */
class unit
{
public:
  explicit unit (bool simd128, wo_type pointer_type = WO_I32);

  /* Note what the whole source asks of its symbols, once it is parsed.  */
  void start ();
  /* Define the variables and aliases, once all functions are converted.  */
  void finish ();

  wo_symbol *symbol_for (tree decl);
  /* The one read-only symbol that holds the constant VALUE.  */
  wo_symbol *constant_symbol (tree value, location_t where);
  /* The small integer that stands for the address of LABEL.  */
  unsigned label_number (tree label);
  unsigned new_label_number ();
  /* A read-only symbol with no bytes yet, named after its KIND.  */
  wo_symbol *new_constant (const char *kind);

  wo_module *const module;
  const bool simd128;
  bool tail_calls = false;

private:
  void describe (wo_symbol *symbol, tree decl);
  void define_variable (tree decl);
  void define_alias (symtab_node *node);
  void fill (wo_symbol *symbol, tree value, location_t where);

  hash_map<int_hash<unsigned, 0, ~0u>, unsigned> labels;
  hash_table<by_contents> constants{ 64 };
  unsigned constant_count = 0, label_count = 0;
};

} // namespace wasmopt

#endif
