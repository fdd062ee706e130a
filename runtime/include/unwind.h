/* The base interface of Itanium's exception ABI, as far as WebAssembly allows.
   The engine walks the stack and shows it to no one, so there is neither
   _Unwind_Backtrace nor _Unwind_ForcedUnwind.  */

#ifndef _UNWIND_H
#define _UNWIND_H

#ifdef __cplusplus
extern "C"
{
#endif

  typedef __UINTPTR_TYPE__ _Unwind_Word;
  typedef __INTPTR_TYPE__ _Unwind_Sword;
  typedef __UINTPTR_TYPE__ _Unwind_Ptr;
  typedef __UINTPTR_TYPE__ _Unwind_Internal_Ptr;
  typedef __UINTPTR_TYPE__ _uleb128_t;
  typedef __INTPTR_TYPE__ _sleb128_t;
  __extension__ typedef __UINT64_TYPE__ _Unwind_Exception_Class;

  typedef enum
  {
    _URC_NO_REASON,
    _URC_FOREIGN_EXCEPTION_CAUGHT,
    _URC_FATAL_PHASE2_ERROR,
    _URC_FATAL_PHASE1_ERROR,
    _URC_NORMAL_STOP,
    _URC_END_OF_STACK,
    _URC_HANDLER_FOUND,
    _URC_INSTALL_CONTEXT,
    _URC_CONTINUE_UNWIND
  } _Unwind_Reason_Code;

  typedef int _Unwind_Action;
  enum
  {
    _UA_SEARCH_PHASE = 1,
    _UA_CLEANUP_PHASE = 2,
    _UA_HANDLER_FRAME = 4,
    _UA_FORCE_UNWIND = 8,
    _UA_END_OF_STACK = 16
  };

  struct _Unwind_Context;
  struct _Unwind_Exception;

  typedef void (*_Unwind_Exception_Cleanup_Fn) (_Unwind_Reason_Code,
                                                struct _Unwind_Exception *);

  /* The thrown object follows this, so it has the largest alignment.  */
  struct _Unwind_Exception
  {
    _Unwind_Exception_Class exception_class;
    _Unwind_Exception_Cleanup_Fn exception_cleanup;
    _Unwind_Word private_1, private_2;
  } __attribute__ ((__aligned__ (16)));

  _Unwind_Reason_Code _Unwind_RaiseException (struct _Unwind_Exception *);
  _Unwind_Reason_Code _Unwind_Resume_or_Rethrow (struct _Unwind_Exception *);
  void _Unwind_Resume (struct _Unwind_Exception *);
  void _Unwind_DeleteException (struct _Unwind_Exception *);

  /* For the personality routine.  */
  void *_Unwind_GetLanguageSpecificData (struct _Unwind_Context *);
  _Unwind_Ptr _Unwind_GetIP (struct _Unwind_Context *);
  _Unwind_Ptr _Unwind_GetIPInfo (struct _Unwind_Context *, int *);
  _Unwind_Ptr _Unwind_GetRegionStart (struct _Unwind_Context *);
  _Unwind_Ptr _Unwind_GetTextRelBase (struct _Unwind_Context *);
  _Unwind_Ptr _Unwind_GetDataRelBase (struct _Unwind_Context *);
  void _Unwind_SetIP (struct _Unwind_Context *, _Unwind_Ptr);
  void _Unwind_SetGR (struct _Unwind_Context *, int, _Unwind_Word);

#ifdef __cplusplus
}
#endif

#endif
