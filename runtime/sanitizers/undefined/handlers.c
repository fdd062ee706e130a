/* What code calls when one of its checks for undefined behaviour fails.  The
   messages are those that other tools look for.  */

#include "runtime/sanitizers/undefined/undefined.h"

/* A report whose message is one line.  */
#define REPORT(where, check, ...)                                             \
  (begin_error (where, check) ? say (__VA_ARGS__), say ("\n"),                \
   end_error ()               : (void) 0)

struct typed
{
  struct location where;
  const struct type *type;
};

struct twice_typed
{
  struct location where;
  const struct type *first, *second;
};

static void
overflow (struct typed *data, handle a, char operation, handle b)
{
  REPORT (&data->where, "signed-integer-overflow",
          "signed integer overflow: %s %c %s cannot be represented in type %s",
          spell (data->type, a).text, operation, spell (data->type, b).text,
          data->type->name);
}

HANDLER (add_overflow, (struct typed * data, handle a, handle b), (data, a, b))
{
  overflow (data, a, '+', b);
}

HANDLER (sub_overflow, (struct typed * data, handle a, handle b), (data, a, b))
{
  overflow (data, a, '-', b);
}

HANDLER (mul_overflow, (struct typed * data, handle a, handle b), (data, a, b))
{
  overflow (data, a, '*', b);
}

HANDLER (negate_overflow, (struct typed * data, handle a), (data, a))
{
  REPORT (&data->where, "signed-integer-overflow",
          "negation of %s cannot be represented in type %s; cast to an "
          "unsigned type to negate this value to itself",
          spell (data->type, a).text, data->type->name);
}

HANDLER (divrem_overflow, (struct typed * data, handle a, handle b),
         (data, a, b))
{
  if (is_negative (data->type, b))
    REPORT (&data->where, "signed-integer-overflow",
            "division of %s by -1 cannot be represented in type %s",
            spell (data->type, a).text, data->type->name);
  else
    REPORT (&data->where,
            data->type->kind == TYPE_INTEGER ? "integer-divide-by-zero"
                                             : "float-divide-by-zero",
            "division by zero");
}

HANDLER (shift_out_of_bounds,
         (struct twice_typed * data, handle value, handle count),
         (data, value, count))
{
  const struct type *type = data->first, *counter = data->second;
  if (is_negative (counter, count))
    REPORT (&data->where, "shift-exponent", "shift exponent %s is negative",
            spell (counter, count).text);
  else if (bits_of (counter, count) >= width_of (type))
    REPORT (&data->where, "shift-exponent",
            "shift exponent %s is too large for %u-bit type %s",
            spell (counter, count).text, width_of (type), type->name);
  else if (is_negative (type, value))
    REPORT (&data->where, "shift-base", "left shift of negative value %s",
            spell (type, value).text);
  else
    REPORT (&data->where, "shift-base",
            "left shift of %s by %s places cannot be represented in type %s",
            spell (type, value).text, spell (counter, count).text, type->name);
}

HANDLER (out_of_bounds, (struct twice_typed * data, handle index),
         (data, index))
{
  REPORT (&data->where, "bounds", "index %s out of bounds for type %s",
          spell (data->second, index).text, data->first->name);
}

HANDLER (vla_bound_not_positive, (struct typed * data, handle bound),
         (data, bound))
{
  REPORT (&data->where, "vla-bound",
          "variable length array bound evaluates to non-positive value %s",
          spell (data->type, bound).text);
}

HANDLER (load_invalid_value, (struct typed * data, handle value),
         (data, value))
{
  REPORT (&data->where, width_of (data->type) == CHAR_BIT ? "bool" : "enum",
          "load of value %s, which is not a valid value for type %s",
          spell (data->type, value).text, data->type->name);
}

/* GCC leaves the location out if it has none.  A type is then in place of the
   file, and starts with a byte that no name does.  */

HANDLER (float_cast_overflow, (struct twice_typed * data, handle value),
         (data, value))
{
  const struct type *const *types = (const struct type **) data;
  struct twice_typed placeless = { { NULL, 0, 0 }, types[0], types[1] };
  if (types[0]->kind == TYPE_FLOAT || types[0]->kind == UINT16_MAX)
    data = &placeless;
  REPORT (&data->where, "float-cast-overflow",
          "%s is outside the range of representable values of type %s",
          spell (data->first, value).text, data->second->name);
}

enum
{
  USE_LOAD,
  USE_STORE
};

struct pointer_use
{
  struct location where;
  const struct type *type;
  uint8_t log_alignment, use;
};

HANDLER (type_mismatch_v1, (struct pointer_use * data, uintptr_t pointer),
         (data, pointer))
{
  const char *use = name_of_use (data->use), *type = data->type->name;
  size_t alignment = (size_t) 1 << data->log_alignment;
  bool is_misaligned = pointer % alignment;
  if (!pointer)
    {
      REPORT (&data->where, "null", "%s null pointer of type %s", use, type);
      /* Natively the access itself would end it.  */
      if (data->use == USE_LOAD || data->use == USE_STORE)
        die ();
    }
  else if (begin_error (&data->where,
                        is_misaligned ? "alignment" : "object-size"))
    {
      if (is_misaligned)
        say ("%s misaligned address 0x%08lx for type %s, which requires %zu "
             "byte alignment\n",
             use, pointer, type, alignment);
      else
        say ("%s address 0x%08lx with insufficient space for an object of "
             "type %s\n",
             use, pointer, type);
      say ("0x%08lx: note: pointer points here\n", pointer);
      say_memory (pointer, 0);
      end_error ();
    }
}

HANDLER (pointer_overflow,
         (struct location * where, uintptr_t base, uintptr_t result),
         (where, base, result))
{
  const char *check = "pointer-overflow";
  if (!base)
    REPORT (where, check, "applying non-zero offset %lu to null pointer",
            result);
  else if (!result)
    REPORT (where, check,
            "applying non-zero offset to non-null pointer 0x%08lx produced "
            "null pointer",
            base);
  else
    REPORT (where, check,
            "pointer index expression with base 0x%08lx overflowed to 0x%08lx",
            base, result);
}

static void
note_attribute (const struct location *where, const char *attribute)
{
  if (!where->file)
    return;
  say_place (where->file, where->line, where->column);
  say (": note: %s attribute specified here\n", attribute);
}

struct null_argument
{
  struct location where, attribute;
  int number;
};

HANDLER (nonnull_arg, (struct null_argument * data), (data))
{
  if (!begin_error (&data->where, "nonnull-attribute"))
    return;
  say ("null pointer passed as argument %d, which is declared to never be "
       "null\n",
       data->number);
  note_attribute (&data->attribute, "nonnull");
  end_error ();
}

HANDLER (nonnull_return_v1,
         (const struct location *attribute, struct location *where),
         (attribute, where))
{
  if (!begin_error (where, "returns-nonnull-attribute"))
    return;
  say ("null pointer returned from function declared to never return null\n");
  note_attribute (attribute, "returns_nonnull");
  end_error ();
}

struct bit_count
{
  struct location where;
  bool counts_leading;
};

HANDLER (invalid_builtin, (struct bit_count * data), (data))
{
  REPORT (&data->where, "builtin",
          "passing zero to %s(), which is not a valid argument",
          data->counts_leading ? "clz" : "ctz");
}

void
__ubsan_handle_builtin_unreachable (struct location *where)
{
  REPORT (where, "unreachable",
          "execution reached an unreachable program point");
  die ();
}

void
__ubsan_handle_missing_return (struct location *where)
{
  REPORT (where, "return",
          "execution reached the end of a value-returning function without "
          "returning a value");
  die ();
}
