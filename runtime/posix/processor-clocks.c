/* The clocks of processor time, which newer versions of wasi-libc lack.  */

#include <time.h>
#include <wasi/api.h>

struct __clockid
{
  __wasi_clockid_t number;
};

const struct __clockid _CLOCK_PROCESS_CPUTIME_ID
    = { __WASI_CLOCKID_PROCESS_CPUTIME_ID };
const struct __clockid _CLOCK_THREAD_CPUTIME_ID
    = { __WASI_CLOCKID_THREAD_CPUTIME_ID };
