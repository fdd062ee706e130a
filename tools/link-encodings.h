/* Refusing a program that mixes the two encodings of exceptions.  */

#ifndef WASMOPT_TOOLS_LINK_ENCODINGS_H
#define WASMOPT_TOOLS_LINK_ENCODINGS_H

#include "tools/link-module.h"
#include "tools/link-options.h"

/* Stop with an error that names the objects if MODULE, which was linked with
   OPTIONS, has handlers of both encodings.  */
void check_one_encoding (struct module *module,
                         const struct link_options *options);

#endif
