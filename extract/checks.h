/* Checking that linking a native file's pieces gives what its own link did.

   That link may have had objects without WebAssembly, and options that change
   what a name means.  Such an object is harmless if only the host's code uses
   it.  These checks look for what a module would lack unnoticed, and object to
   each thing that they find.  */

#ifndef WASMOPT_EXTRACT_CHECKS_H
#define WASMOPT_EXTRACT_CHECKS_H

#include "extract/evidence.h"

/* What else the pieces are linked with.  */
struct additions
{
  const struct arguments *words; /* From the command line.  */
  struct names names;            /* Those of the libraries among them.  */
};

/* Every function of a stripped file has a known origin.  This comes first,
   since it adds the host's functions to the places.  */
void check_stripped_code (struct evidence *evidence);

/* The module will run all that the native file runs before and after main.  */
void check_start_up (struct evidence *evidence, struct additions *additions);

/* Whether WORDS give the link OPTION, such as "--wrap", for NAME.  */
bool is_given (const struct arguments *words, const char *option,
               const char *name);

/* Each name will stand for the same definition.  */
void check_names (struct evidence *evidence, struct additions *additions);

/* Something stands in for each shared library that one of FILES needs, and
   will use the definitions that it does natively.  */
void check_libraries (const struct linked_files *files,
                      const struct additions *additions);

#define ADVICE_IF_STRIPPED "; extract from the file before it is stripped"

#endif
