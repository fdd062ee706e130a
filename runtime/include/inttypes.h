/* What C23 adds to wasi-libc's <inttypes.h>.  */

#ifndef __WASMOPT_INTTYPES_H
#define __WASMOPT_INTTYPES_H

#include <features.h>

#ifdef __WASMOPT_C23
#pragma redefine_extname strtoimax __isoc23_strtoimax
#pragma redefine_extname strtoumax __isoc23_strtoumax
#pragma redefine_extname wcstoimax __isoc23_wcstoimax
#pragma redefine_extname wcstoumax __isoc23_wcstoumax
#endif

#include_next <inttypes.h>

#if (defined __WASMOPT_C23 || defined _GNU_SOURCE) && !defined PRIb8
#define PRIb8 "b"
#define PRIb16 "b"
#define PRIb32 "b"
#define PRIb64 "llb"
#define PRIbLEAST8 "b"
#define PRIbLEAST16 "b"
#define PRIbLEAST32 "b"
#define PRIbLEAST64 "llb"
#define PRIbFAST8 "b"
#define PRIbFAST16 "b"
#define PRIbFAST32 "b"
#define PRIbFAST64 "llb"
#define PRIbMAX "llb"
#define PRIbPTR "lb"

#define PRIB8 "B"
#define PRIB16 "B"
#define PRIB32 "B"
#define PRIB64 "llB"
#define PRIBLEAST8 "B"
#define PRIBLEAST16 "B"
#define PRIBLEAST32 "B"
#define PRIBLEAST64 "llB"
#define PRIBFAST8 "B"
#define PRIBFAST16 "B"
#define PRIBFAST32 "B"
#define PRIBFAST64 "llB"
#define PRIBMAX "llB"
#define PRIBPTR "lB"

#define SCNb8 "hhb"
#define SCNb16 "hb"
#define SCNb32 "b"
#define SCNb64 "llb"
#define SCNbLEAST8 "hhb"
#define SCNbLEAST16 "hb"
#define SCNbLEAST32 "b"
#define SCNbLEAST64 "llb"
#define SCNbFAST8 "hhb"
#define SCNbFAST16 "hb"
#define SCNbFAST32 "b"
#define SCNbFAST64 "llb"
#define SCNbMAX "llb"
#define SCNbPTR "lb"
#endif

#endif
