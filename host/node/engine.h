/* What Node.js needs before its process can act as a C program's.  */

#ifndef WASMOPT_HOST_NODE_ENGINE_H
#define WASMOPT_HOST_NODE_ENGINE_H

/* A child of fork has only the thread that called it.  It may still wake the
   engine's workers, and glibc would wait for ever for the second that is no
   longer there.  So a module may fork only if Node.js has this flag.  */
#define WO_FORKING_FLAG "--v8-pool-size=1"

/* `wasmopt run` puts this before variables that would change the engine.  */
#define WO_HIDDEN_PREFIX "WASMOPT_HIDDEN_"

/* The two functions that struct wo_command_settings describes.  */
void wo_silence_engine (void);
int wo_prepare_fork (void);

/* Remember the caller as one that runs the guest.  The second makes all such
   threads but the caller come to wo_wait_if_held, whatever code they run.  */
void wo_note_isolate (void);
void wo_interrupt_isolates (void);

/* Have this thread run ACTION when its code next calls or loops.  */
void wo_interrupt_own_isolate (void (*action) (void *engine, void *unused));

/* Forget the signals that were sent to this thread alone, which blocks them.
 */
void wo_drop_own_signals (void);

/* In a child of fork.  */
void wo_forget_other_isolates (void);

#endif
