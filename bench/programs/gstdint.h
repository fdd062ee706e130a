/* What libdecnumber's configure would write. */
#include <stdint.h>
