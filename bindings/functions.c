/* The JavaScript round a whole call: of an export, or by C of the user's
   function.  Parameter N is called aN.  */

#include "bindings/plan.h"

/* The two sides of a call, as they are gathered.  */
struct call
{
  struct plan *plan;
  const struct c_type *type;
  struct arguments names, arguments; /* Taken, and passed on.  */
  struct arguments declared;         /* "NAME: TYPE" */
  struct wo_bytes prelude;
  struct arguments edited; /* The starts of calls of `editing'.  */
};

static bool
can_cross (const struct c_type *type)
{
  return is_number (type) || type->kind == WO_C_POINTER
         || type->kind == WO_C_STRUCT;
}

static bool
returns_in_memory (const struct c_type *type)
{
  return type->target->kind == WO_C_STRUCT
         && carrier_of (type->target) == WASM_TYPE_NONE;
}

bool
lower_signature (const struct c_type *type, struct wo_bytes *parameters,
                 struct wo_bytes *results)
{
  if (type->kind != WO_C_FUNCTION
      || (type->target->kind != WO_C_VOID && !can_cross (type->target)))
    return false;
  if (returns_in_memory (type))
    wo_put_byte (parameters, WASM_TYPE_I32);
  else if (type->target->kind != WO_C_VOID)
    wo_put_byte (results, carrier_of (type->target));
  FOR_MEMBERS (parameter, type)
  {
    if (!can_cross (parameter->type))
      return false;
    enum wasm_type carrier = carrier_of (parameter->type);
    wo_put_byte (parameters,
                 carrier == WASM_TYPE_NONE ? WASM_TYPE_I32 : carrier);
  }
  return true;
}

static const char *
variable_for (const struct call *call, const struct c_member *parameter)
{
  return xasprintf ("a%d", (int) (parameter - call->type->members.items));
}

/* Give PARAMETER its name in the source, if that can be.  */

static void
declare (struct call *call, const struct c_member *parameter, const char *type)
{
  const char *name = identifier (parameter->name);
  if (!*parameter->name)
    name = variable_for (call, parameter);
  for (size_t i = 0; i < call->declared.count; i++)
    if (after_prefix (call->declared.items[i], concat (name, ":", NULL)))
      name = concat (name, "$", variable_for (call, parameter), NULL);
  add_argument (&call->declared, concat (name, ": ", type, NULL));
}

/* Whether an argument of TYPE may be copied into the module's memory.  */

static bool
may_be_lent (struct plan *plan, const struct c_type *type)
{
  if (type->kind != WO_C_POINTER)
    return type->kind == WO_C_STRUCT;
  const struct c_type *target = type->target;
  return is_number (target) || target->kind == WO_C_VOID
         || target->kind == WO_C_POINTER || is_open (plan, target);
}

/* The parameter that counts what PARAMETER points to, or null.  C counts for
   JavaScript only what can be an array there.  */

static const struct c_member *
counter_of (const struct call *call, const struct c_member *parameter)
{
  if (!parameter->width || parameter->type->kind != WO_C_POINTER)
    return NULL;
  const struct c_member *counter
      = &call->type->members.items[parameter->width - 1];
  return (counter->type->kind == WO_C_SIGNED
          || counter->type->kind == WO_C_UNSIGNED)
                 && may_be_lent (call->plan, parameter->type)
             ? counter
             : NULL;
}

static bool
is_text (const struct c_member *parameter)
{
  return parameter->type->kind == WO_C_POINTER
         && parameter->type->target->kind == WO_C_CHAR
         && is_read_only (parameter);
}

static struct c_member
result_of (const struct c_type *type)
{
  return (struct c_member){ .type = type->target, .flags = type->flags };
}

/* If COUNTER has the length of other arguments, compute it.  */

static bool
count_arrays (struct call *call, const struct c_member *counter)
{
  struct arguments arrays = { 0 };
  FOR_MEMBERS (parameter, call->type)
  if (counter_of (call, parameter) == counter)
    {
      const char *array = variable_for (call, parameter);
      if (is_text (parameter))
        put (&call->prelude, "%s = encode(%s); ", array, array);
      add_argument (&arrays, parameter->type->target->kind == WO_C_VOID
                                 ? concat ("sizeOf(", array, ")", NULL)
                                 : array);
    }
  if (!arrays.count)
    return false;
  const struct c_type *type = counter->type;
  unsigned bits = (type->size < 4 ? 8 * type->size : 32)
                  - (type->kind == WO_C_SIGNED && type->size < 8);
  put (&call->prelude, "const %s = %s(lengthOf(2 ** %u, %s)); ",
       variable_for (call, counter), type->size == 8 ? "BigInt" : "", bits,
       joined (&arrays, ", "));
  return true;
}

static bool
lends_arguments (struct plan *plan, const struct c_type *type)
{
  FOR_MEMBERS (parameter, type)
  if (may_be_lent (plan, parameter->type))
    return true;
  return false;
}

/* A loan may grow the memory, which empties the views that come after it.  */

static void
pin_views (struct call *call)
{
  bool may_have_grown = returns_in_memory (call->type);
  FOR_MEMBERS (parameter, call->type)
  {
    const struct c_type *type = parameter->type;
    const char *name = variable_for (call, parameter);
    if (may_have_grown && type->kind == WO_C_POINTER
        && (is_number (type->target) || type->target->kind == WO_C_VOID))
      put (&call->prelude, "%s = pinned(%s, %s); ", name, name,
           row_name (call->plan, type->target));
    may_have_grown |= may_be_lent (call->plan, type);
  }
}

static struct crossing
take_result (struct plan *plan, const struct bound_function *bound,
             const char *value)
{
  struct c_member result = result_of (bound->source->type);
  if (!(bound->source->flags & WO_C_ALLOCATES)
      || result.type->kind != WO_C_POINTER
      || result.type->target->kind == WO_C_FUNCTION)
    {
      struct crossing taken = from_c (plan, &result, value);
      if (holds_pointers (result.type)
          && lends_arguments (plan, bound->source->type))
        taken.code = xasprintf ("disarmStrays(%s)", taken.code);
      return taken;
    }
  const char *deallocator = bound->deallocator
                                ? property ("raw", bound->deallocator)
                                : "cannotFree";
  const struct c_type *target = result.type->target;
  if (target->kind == WO_C_CHAR && bound->deallocator)
    return (
        struct crossing){ xasprintf ("takeString(%s, %s)", value, deallocator),
                          or_null ("string", result.flags) };
  return (struct crossing){ xasprintf ("pointerAt(%s, %s, %s)", value,
                                       row_name (plan, target), deallocator),
                            or_null (pointer_type_to (plan, target),
                                     result.flags) };
}

static bool
borrows (const struct plan *plan, const struct c_type *type)
{
  FOR_MEMBERS (parameter, type)
  if (!is_number (parameter->type))
    return true;
  return returns_in_memory (type) || plan->lends_results;
}

/* A function of numbers is the export itself, or one step from it, which an
   engine inlines.  */

struct crossing
bind_export (struct plan *plan, const struct bound_function *bound)
{
  const struct c_type *type = bound->source->type;
  struct call call = { .plan = plan, .type = type };
  pin_views (&call);
  if (returns_in_memory (type))
    {
      put (&call.prelude, "const result = scratch(%u); ", type->target->size);
      add_argument (&call.arguments, "result");
    }
  FOR_MEMBERS (parameter, type)
  {
    struct crossing passed = { variable_for (&call, parameter), NULL };
    if (!count_arrays (&call, parameter))
      {
        add_argument (&call.names, passed.code);
        passed = to_c (plan, parameter, passed.code);
        declare (&call, parameter, passed.type);
      }
    add_argument (&call.arguments, passed.code);
  }

  const char *export = property ("raw", bound->name);
  const char *names = joined (&call.names, ", ");
  const char *arguments = joined (&call.arguments, ", ");
  bool is_light = !borrows (plan, type);
  const char *made = xasprintf ("%s(%s)", is_light ? "f" : export, arguments);
  if (returns_in_memory (type))
    put (&call.prelude, "%s; ", made);
  struct crossing result
      = take_result (plan, bound, returns_in_memory (type) ? "result" : made);
  const char *body = call.prelude.size
                         ? xasprintf ("{ %sreturn %s; }",
                                      finished (&call.prelude), result.code)
                         : result.code;
  return (struct crossing){
    !is_light ? xasprintf ("(%s) => call(() => %s)", names, body)
    : body == made && strcmp (names, arguments) == 0
        ? export
        : xasprintf ("((f) => (%s) => %s)(%s)", names, body, export),
    xasprintf ("(%s): %s", joined (&call.declared, ", "), result.type)
  };
}

/* An array that C passes with its length.  Numbers are copied, and copied back
   if C lets them be changed.  */

static struct crossing
counted_from_c (struct call *call, const struct c_member *parameter)
{
  const struct c_type *target = parameter->type->target;
  const char *address = variable_for (call, parameter);
  const char *count = xasprintf (
      "Number(%s)", variable_for (call, counter_of (call, parameter)));
  if (is_text (parameter))
    return (struct crossing){
      xasprintf ("readString(%s, %s) ?? \"\"", address, count), "string"
    };
  if (target->kind == WO_C_VOID)
    target = number_type (WO_C_UNSIGNED, 1);
  const char *pointer
      = xasprintf ("new Pointer(%s, %s, undefined, %s)", address,
                   row_name (call->plan, target), count);
  if (!is_number (target))
    return (struct crossing){ pointer, pointer_type_to (call->plan, target) };
  if (is_read_only (parameter))
    return (struct crossing){ concat (pointer, ".view().slice()", NULL),
                              view_of (target) };
  add_argument (&call->edited,
                xasprintf ("editing(%s, (%s) => ", pointer, address));
  return (struct crossing){ address, view_of (target) };
}

static bool
is_counter (const struct call *call, const struct c_member *counter)
{
  FOR_MEMBERS (parameter, call->type)
  if (counter_of (call, parameter) == counter)
    return true;
  return false;
}

/* A returned array would have no end to its loan, so only a string may be.  */

static struct crossing
give_result (struct plan *plan, const struct c_type *type, const char *value,
             bool c_frees)
{
  struct c_member result = result_of (type);
  const struct c_type *target = result.type->target;
  if (result.type->kind == WO_C_VOID)
    return (struct crossing){ value, "void" };
  if (returns_in_memory (type))
    {
      struct crossing whole = stored (plan, result.type);
      whole.code = xasprintf ("%s.set(result >>> 0, %s)", whole.code, value);
      return whole;
    }
  if (result.type->kind != WO_C_POINTER || target->kind == WO_C_FUNCTION
      || (is_text (&result) && !c_frees))
    return to_c (plan, &result, value);
  const char *own = pointer_type_to (plan, target);
  if (target->kind == WO_C_CHAR && c_frees)
    return (struct crossing){ xasprintf ("giveString(%s)", value),
                              or_null (concat ("string | ", own, NULL),
                                       result.flags) };
  return (struct crossing){
    xasprintf ("addressOf(%s, %s)", value, row_name (plan, target)),
    or_null (target->kind == WO_C_VOID ? "Pointer" : own, result.flags)
  };
}

/* C may pass text that no zero ends, with a length that nothing ties to it.
   So the user's function may ask for pointers, and TEXT is their type.  */

static struct crossing
adapt_callee (struct plan *plan, const struct c_type *type, bool c_frees,
              const char *text)
{
  struct call call = { .plan = plan, .type = type };
  bool takes_text = false;
  if (returns_in_memory (type))
    add_argument (&call.names, "result");
  FOR_MEMBERS (parameter, type)
  {
    const char *name = variable_for (&call, parameter);
    add_argument (&call.names, name);
    if (is_counter (&call, parameter))
      continue;
    struct crossing given = { concat ("text(", name, ")", NULL),
                              or_null (text, parameter->flags) };
    if (counter_of (&call, parameter))
      given = counted_from_c (&call, parameter);
    else if (!is_text (parameter))
      given = from_c (plan, parameter, name);
    else
      takes_text = row_name (plan, parameter->type->target);
    add_argument (&call.arguments, given.code);
    declare (&call, parameter, given.type);
  }
  const char *made = xasprintf ("f(%s)", joined (&call.arguments, ", "));
  for (size_t i = 0; i < call.edited.count; i++)
    made = concat (call.edited.items[i], made, ")", NULL);
  struct crossing result = give_result (plan, type, made, c_frees);
  const char *adapter
      = xasprintf ("(%s) => %s", joined (&call.names, ", "), result.code);
  return (struct crossing){
    xasprintf ("(f%s) => %s", takes_text ? ", text" : "", adapter),
    xasprintf ("(%s) => %s", joined (&call.declared, ", "), result.type)
  };
}

struct crossing
bind_callee (struct plan *plan, const struct c_type *type, bool c_frees)
{
  struct crossing usual = adapt_callee (plan, type, c_frees, "string");
  const char *other
      = adapt_callee (plan, type, c_frees, "Pointer<\"char\">").type;
  usual.type
      = strcmp (usual.type, other) == 0
            ? concat ("(", usual.type, ")", NULL)
            : xasprintf ("(%s) | { withPointers: %s }", usual.type, other);
  return usual;
}

/* The bytes of a module that exports the one function that it imports.  That
   is how JavaScript makes a function that a table can hold.  */

static const char *
adapter_module (const struct wo_bytes *parameters,
                const struct wo_bytes *results)
{
  const struct wasm_name empty = { "", 0 };
  struct wasm_module module = { .imported[WASM_KIND_FUNCTION] = 1,
                                .start = WASM_NO_INDEX,
                                .data_count = WASM_NO_INDEX };
  WO_PUSH (module.types, ((struct wasm_signature){
                             .params = { parameters->data, parameters->size },
                             .results = { results->data, results->size } }));
  WO_PUSH (module.functions, ((struct wasm_function_entry){ .type = 0 }));
  WO_PUSH (module.imports,
           ((struct wasm_import){ empty, empty, WASM_KIND_FUNCTION, 0 }));
  WO_PUSH (module.exports,
           ((struct wasm_export){ empty, WASM_KIND_FUNCTION, 0 }));
  struct wo_bytes bytes = { 0 }, text = { 0 };
  wo_write_wasm (&bytes, &module);
  for (size_t i = 0; i < bytes.size; i++)
    put (&text, "%s%u", i ? ", " : "", bytes.data[i]);
  return finished (&text);
}

struct crossing
bind_callback (struct plan *plan, const struct c_type *type)
{
  static const struct c_type handle[]
      = { { WO_C_OPAQUE, .name = WO_C_FUNCTION_NAME } };
  const char *pointers = or_null (pointer_type_to (plan, handle), 0);
  struct wo_bytes parameters = { 0 }, results = { 0 };
  if (!lower_signature (type, &parameters, &results))
    return (struct crossing){
      xasprintf ("pointerType(%s)", row_name (plan, handle)), pointers
    };
  struct bindings *bindings = plan->bindings;
  bindings->needs_table = true;
  struct crossing callee = bind_callee (plan, type, false);
  return (struct crossing){
    xasprintf ("functionType([%s], %s%s)",
               adapter_module (&parameters, &results), callee.code,
               bindings->has_cxx_exceptions ? ", throwingCxx" : ""),
    concat (callee.type, " | ", pointers, NULL)
  };
}
