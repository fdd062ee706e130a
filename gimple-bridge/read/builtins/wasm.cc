/* The builtins that clang has for WebAssembly, known by name.  Those behind
   wasm_simd128.h are each named after an instruction, and take its operands in
   order, with the number of a lane as the second.  */

#include "gimple-bridge/read/builtins/builtins.h"

namespace wasmopt
{

static wo_opcode
find_instruction (const char *name)
{
  for (unsigned code = 0; code < WO_OPCODE_COUNT; code++)
    {
      const char *text = wo_opcodes[code].text;
      size_t shape = strcspn (text, ".");
      if (wo_opcodes[code].properties & WO_IS_VECTOR
          && strncmp (text, name, shape) == 0 && name[shape] == '_'
          && strcmp (text + shape + 1, name + shape + 1) == 0
          && code != WO_I8X16_SHUFFLE)
        return wo_opcode (code);
    }
  return WO_OPCODE_COUNT;
}

static unsigned
lane_number (tree number, wo_opcode opcode, location_t where)
{
  unsigned count = wo_lanes_in (opcode);
  if (tree_fits_uhwi_p (number) && tree_to_uhwi (number) < count)
    return tree_to_uhwi (number);
  error_at (expansion_point_location (where),
            "the lane of %qs must be a constant from 0 to %u",
            wo_opcodes[opcode].text, count - 1);
  throw refusal ();
}

static bool
has_one_part (emitter &out, tree value, wo_type type)
{
  if (!is_gimple_reg_type (TREE_TYPE (value)))
    return false;
  shape found = out.shape_of (TREE_TYPE (value));
  return found.count == 1 && found.type == (type == WO_BOOL ? WO_I32 : type);
}

/* To the passes, the lanes past a short load hold anything.  The instruction
   clears them, so the load must stay one.  */

static bool
load_with_zeros (operand_reader &body, gcall *call, unsigned size)
{
  tree destination = gimple_call_lhs (call);
  if (gimple_call_num_args (call) != 1
      || !POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0)))
      || (destination && !has_one_part (body, destination, WO_V128)))
    return false;
  place spot = place_at (body.argument (call, 0), 1);
  spot.is_volatile = true;
  if (destination)
    body.assign (destination,
                 body.single (load_bytes (body, spot, 0, size, WO_V128)));
  return true;
}

/* Convert CALL if NAME is an instruction's, with the dot an underscore.  */

static bool
simd_builtin (operand_reader &body, gcall *call, const char *name)
{
  wo_opcode opcode = find_instruction (name);
  unsigned loaded = !strcmp (name, "v128_load32_zero")   ? 4
                    : !strcmp (name, "v128_load64_zero") ? 8
                                                         : 0;
  if (opcode == WO_OPCODE_COUNT && !loaded)
    return false;
  if (!body.owner.simd128)
    {
      /* The user's line is the one that the header's function was put in.  */
      location_t *caller = block_nonartificial_location (gimple_block (call));
      error_at (expansion_point_location (caller ? *caller : body.where),
                "%qs needs %<-msimd128%>", name);
      throw refusal ();
    }
  if (loaded)
    return load_with_zeros (body, call, loaded);

  const wo_opcode_info &info = wo_opcodes[opcode];
  bool has_lane = info.properties & WO_HAS_LANE;
  unsigned count = strcspn (info.typing, ":");
  if (gimple_call_num_args (call) != count + has_lane)
    return false;

  wo_value *operands[3] = {};
  for (unsigned i = 0; i < count; i++)
    {
      tree operand = gimple_call_arg (call, i + (i > 0 && has_lane));
      if (!has_one_part (body, operand, wo_type_of_letter (info.typing[i])))
        return false;
      operands[i] = body.evaluate (operand)[0];
    }
  unsigned lane
      = has_lane ? lane_number (gimple_call_arg (call, 1), opcode, body.where)
                 : 0;
  tree destination = gimple_call_lhs (call);
  wo_type type = wo_type_of_letter (info.typing[count + 1]);
  if (!destination || !has_one_part (body, destination, type))
    return !destination;

  wo_value *result = wo_build (&body.at, opcode, type, operands[0],
                               operands[1], operands[2]);
  if (has_lane)
    result->index = lane;
  body.assign (
      destination,
      body.single (type == WO_BOOL ? body.resize (result, WO_I32) : result));
  return true;
}

/* Convert CALL if NAME is that of a wait or a notify.  */

static bool
futex_builtin (operand_reader &body, gcall *call, const char *name)
{
  bool is_long = !strcmp (name, "memory_atomic_wait64");
  bool waits = is_long || !strcmp (name, "memory_atomic_wait32");
  if ((!waits && strcmp (name, "memory_atomic_notify") != 0)
      || gimple_call_num_args (call) != 2u + waits)
    return false;
  const wo_type types[] = { WO_I32, is_long ? WO_I64 : WO_I32, WO_I64 };
  wo_value *operands[3] = {};
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      if (!has_one_part (body, gimple_call_arg (call, i), types[i]))
        return false;
      operands[i] = body.argument (call, i);
    }
  body.set_result (
      call,
      wo_build_atomic (&body.at, waits ? WO_ATOMIC_WAIT : WO_ATOMIC_NOTIFY,
                       WO_I32, wo_type_size (types[1]), WO_SEQUENTIAL,
                       operands[0], operands[1], operands[2]));
  return true;
}

bool
wasm_builtin (converter &body, gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (!decl || !DECL_NAME (decl) || !DECL_EXTERNAL (decl))
    return false;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  unsigned count = gimple_call_num_args (call);
  if (!startswith (name, "__builtin_wasm_"))
    return false;
  auto is_index_below = [&] (unsigned limit) {
    tree index = gimple_call_arg (call, 0);
    return tree_fits_uhwi_p (index) && tree_to_uhwi (index) < limit;
  };
  auto word = [&] () {
    tree type = TREE_TYPE (gimple_call_arg (call, 1));
    if (!INTEGRAL_TYPE_P (type) && !POINTER_TYPE_P (type))
      refuse (body.where, name);
    return body.resize (body.argument (call, 1), WO_I32);
  };

  if (!strcmp (name, "__builtin_wasm_throw") && count == 2
      && is_index_below (WO_TAG_COUNT))
    {
      wo_value *value = build_throw (
          body, wo_tag (body.argument (call, 0)->bits[0]), word ());
      value->flags |= WO_MAY_UNWIND;
      body.unwinding.add_unwind_edge (call, value);
    }
  else if (!strcmp (name, "__builtin_wasm_memory_size") && count == 1
           && is_index_below (1))
    body.set_result (call, wo_build (&body.at, WO_MEMORY_SIZE, WO_I32, nullptr,
                                     nullptr, nullptr));
  else if (!strcmp (name, "__builtin_wasm_memory_grow") && count == 2
           && is_index_below (1))
    body.set_result (call, body.op (WO_MEMORY_GROW, word ()));
  else if (!futex_builtin (body, call, name + strlen ("__builtin_wasm_"))
           && !simd_builtin (body, call, name + strlen ("__builtin_wasm_")))
    refuse (body.where, name);
  return true;
}

} // namespace wasmopt
