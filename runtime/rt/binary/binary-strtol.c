/* C23's strtol and its kin.  */

#include <ctype.h>
#include <stdlib.h>

#include "runtime/rt/binary/prefix.h"

READERS (strto, char, isspace)
