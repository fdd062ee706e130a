/* C23's wcstol and its kin.  */

#include <wctype.h>

#include "runtime/rt/binary/prefix.h"

READERS (wcsto, wchar_t, iswspace)
