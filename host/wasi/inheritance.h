/* What a process has from its parent, and an engine changes as it starts.  */

#ifndef WASMOPT_HOST_WASI_INHERITANCE_H
#define WASMOPT_HOST_WASI_INHERITANCE_H

/* That of this process as it is now, or null without memory.  It is a list of
   decimal numbers, each followed by a comma: the signals that are ignored and
   those that are blocked, as masks; the limits on the stack and on
   descriptors; and then each descriptor that stays open on exec.  */
char *wo_describe_inheritance (void);

/* The same for a process that got only its three streams.  */
char *wo_plain_inheritance (void);

#endif
