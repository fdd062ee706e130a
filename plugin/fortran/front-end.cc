/* The Fortran front end has no hooks for a target, and GCC does not install
   its headers.  So we declare the little that we use, and look into none of
   its expressions.  */

#include "plugin/fortran/front-end.h"

#include <cerrno>
#include <cstring>

extern "C"
{
#include "plugin/fortran/detour.h"
#include "plugin/fortran/module-marks.h"

  void *gzopen (const char *path, const char *mode);
}

struct gfc_expr;
struct gfc_symbol;
struct locus;

struct interoperable_kind
{
  char name[64];
  int value, type;
};

extern interoperable_kind c_interop_kinds_table[];
extern int gfc_default_logical_kind;

void gfc_fatal_error (const char *format, ...);
gfc_expr *gfc_simplify_ieee_functions (gfc_expr *call);
gfc_expr *gfc_get_logical_expr (int kind, locus *where, bool value);
bool gfc_simplify_expr (gfc_expr *expression, int type);
void gfc_free_expr (gfc_expr *expression);
const char *gfc_typename (gfc_expr *expression);
/* This returns true if it fails.  */
bool gfc_extract_int (gfc_expr *expression, int *value, int report);
/* Show VISIT each part of EXPRESSION, until it returns true.  */
bool gfc_traverse_expr (gfc_expr *expression, gfc_symbol *symbol,
                        bool (*visit) (gfc_expr *, gfc_symbol *, int *),
                        int state);

namespace wasmopt
{

/* Of iso_c_binding's kinds, only these differ between x32 and wasi-libc.  */

static void
correct_kinds ()
{
  for (interoperable_kind *kind = c_interop_kinds_table;
       strcmp (kind->name, "c_ptr") != 0; kind++)
    if (strstr (kind->name, "int_fast16_t"))
      kind->value = 2;
}

static wo_detour to_open, to_inquire;

/* The front end opens each module's file through this.  */

static void *
open_compressed (const char *path, const char *mode)
{
  if (*mode == 'r' && wo_is_foreign_module (path))
    gfc_fatal_error ("Module file %qs, used at %C, was not made for "
                     "wasm32-wasi; compile its source with "
                     "wasm32-wasi-gfortran",
                     path);
  if (*mode == 'w' && wo_start_module (path))
    mode = "a";
  wo_toggle_detour (&to_open);
  void *file = gzopen (path, mode);
  wo_toggle_detour (&to_open);
  return file;
}

/* Whether PART is the number within ieee_nearest.  */

static bool
is_number_of_nearest (gfc_expr *part, gfc_symbol *, int *)
{
  const int to_nearest = 2; /* libgfortran's GFC_FPE_TONEAREST.  */
  int number;
  return !gfc_extract_int (part, &number, 0) && number == to_nearest;
}

static bool
is_nearest (gfc_expr *part, gfc_symbol *, int *)
{
  return strcasecmp (gfc_typename (part), "TYPE(ieee_round_type)") == 0
         && gfc_simplify_expr (part, 0)
         && gfc_traverse_expr (part, nullptr, is_number_of_nearest, 0);
}

/* In a constant expression, the front end takes it that every flag, halting
   mode and rounding mode is supported.  We have only rounding to nearest.  */

static gfc_expr *
answer_inquiry (gfc_expr *call)
{
  wo_toggle_detour (&to_inquire);
  gfc_expr *answer = gfc_simplify_ieee_functions (call);
  wo_toggle_detour (&to_inquire);
  if (!answer || !strstr (gfc_typename (answer), "LOGICAL"))
    return answer;
  gfc_free_expr (answer);
  return gfc_get_logical_expr (
      gfc_default_logical_kind, nullptr,
      gfc_traverse_expr (call, nullptr, is_nearest, 0));
}

template <typename function>
static void
divert (wo_detour &detour, function *from, function *to)
{
  if (!wo_start_detour (&detour, reinterpret_cast<void *> (from),
                        reinterpret_cast<void *> (to)))
    gfc_fatal_error ("wasmopt cannot adapt this compiler: %s",
                     strerror (errno));
}

void
adapt_fortran ()
{
  correct_kinds ();
  divert (to_open, gzopen, open_compressed);
  divert (to_inquire, gfc_simplify_ieee_functions, answer_inquiry);
}

} // namespace wasmopt
