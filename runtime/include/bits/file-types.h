/* Older versions of wasi-libc give pipes and sockets one number, which a
   switch cannot tell apart.  Pipes keep it, since programs meet more of them.
 */

#if S_IFIFO == S_IFSOCK
#undef S_IFSOCK
#define S_IFSOCK (0x1000)
#endif
