/* Leaving out the input and output of libgfortran that a program cannot use.

   Every data transfer goes through one function, which reaches all kinds of
   them.  But which kinds may happen shows in the entry points that the program
   names.  The functions for the others lose their bodies, and what only those
   call is then collected.  */

#include "link/maker.h"

#define ENTRY(name) "_gfortran_" name
#define INNER(name) " _gfortrani_" name " "
#define NAMELIST_ENTRIES                                                      \
  ENTRY ("st_set_nml_var"), ENTRY ("st_set_nml_dtio_var")
#define REAL_ENTRIES(suffix)                                                  \
  NAMELIST_ENTRIES, ENTRY ("transfer_array" suffix),                          \
      ENTRY ("transfer_real" suffix), ENTRY ("transfer_real128" suffix),      \
      ENTRY ("transfer_complex" suffix), ENTRY ("transfer_complex128" suffix)

enum
{
  READING,
  SKIPPING,
  NAMELISTS,
  READING_REALS,
  WRITING_REALS
};

/* The FUNCTIONS run only after a call of one of the ENTRIES.  A name that some
   version of the library lacks, or has inlined, does no harm.  */
static const struct part
{
  const char *entries[8], *functions;
} parts[] = {
  /* clang-format off */
  [READING] = { { ENTRY ("st_read") },
    "formatted_transfer_scalar_read* unformatted_read*"
    INNER ("read_*") INNER ("list_formatted_read") INNER ("finish_list_read")
    INNER ("namelist_read") },
  /* ENDFILE leaves a record that is still open as READ would.  */
  [SKIPPING] = { { ENTRY ("st_read"), ENTRY ("st_endfile") },
    "next_record_r next_record_r.* us_read*" },
  [NAMELISTS] = { { NAMELIST_ENTRIES },
    INNER ("namelist_read") INNER ("namelist_write") },
  [READING_REALS] = { { REAL_ENTRIES ("") },
    "read_real* read_complex* parse_real*"
    INNER ("read_f") INNER ("convert_real") INNER ("convert_infnan") },
  [WRITING_REALS] = { { REAL_ENTRIES ("_write") },
    "get_float_string* write_float_0* write_complex*" INNER ("write_real*") },
  /* clang-format on */
};

static bool
is_used (const struct link *link, const struct part *part)
{
  for (const char *const *name = part->entries; *name; name++)
    {
      const struct symbol *symbol = find_symbol (link, *name);
      if (symbol && (symbol->is_wanted || symbol->is_root))
        return true;
    }
  return link->options->export_all || link->options->export_dynamic;
}

static bool
is_from_fortran (const struct link *link, const struct input *input)
{
  return link->fortran && input && input->archive == link->fortran;
}

bool
formats_no_reals (const struct link *link, const struct input *input)
{
  return is_from_fortran (link, input)
         && !is_used (link, &parts[READING_REALS])
         && !is_used (link, &parts[WRITING_REALS]);
}

static void
make_trap (struct link *link, struct chunk *function)
{
  function->relocations.count = 0;
  struct maker maker = start_body (link, function, 0);
  wo_put_op (&maker.code, WASM_UNREACHABLE, 0);
  finish_function (&maker);
}

void
trim_fortran (struct link *link)
{
  for (size_t i = 0; link->fortran && i < ARRAY_SIZE (parts); i++)
    if (!is_used (link, &parts[i]))
      FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
        if (is_from_fortran (link, function->input)
            && matches (function->name, parts[i].functions))
          make_trap (link, function);
}
