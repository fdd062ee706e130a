/* The few functions of Node-API that the addon uses.  That interface is the
   same in every version of Node.js, and its headers come with only some
   packages of it.  Each returns 0 for success.  */

#ifndef WASMOPT_HOST_NODE_NODE_API_H
#define WASMOPT_HOST_NODE_NODE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct node_environment *napi_env;
typedef struct node_value *napi_value;
typedef struct node_call *napi_callback_info;
typedef struct node_reference *napi_ref;
typedef struct node_scope *napi_handle_scope;
typedef napi_value (*napi_callback) (napi_env, napi_callback_info);

/* In place of a length: the text ends at a zero byte.  */
#define NAPI_AUTO_LENGTH SIZE_MAX

#pragma GCC visibility push(default)

int napi_call_function (napi_env, napi_value receiver, napi_value function,
                        size_t count, const napi_value *arguments,
                        napi_value *result);
int napi_close_handle_scope (napi_env, napi_handle_scope);
int napi_create_arraybuffer (napi_env, size_t size, void **data, napi_value *);
int napi_create_function (napi_env, const char *name, size_t length,
                          napi_callback, void *data, napi_value *);
int napi_create_reference (napi_env, napi_value, uint32_t count, napi_ref *);
int napi_create_string_utf8 (napi_env, const char *text, size_t length,
                             napi_value *);
int napi_create_string_latin1 (napi_env, const char *text, size_t length,
                               napi_value *);
int napi_create_uint32 (napi_env, uint32_t, napi_value *);
int napi_get_cb_info (napi_env, napi_callback_info, size_t *count,
                      napi_value *arguments, napi_value *receiver,
                      void **data);
int napi_get_reference_value (napi_env, napi_ref, napi_value *);
int napi_get_typedarray_info (napi_env, napi_value, int *type, size_t *length,
                              void **data, napi_value *buffer, size_t *offset);
int napi_get_value_string_utf8 (napi_env, napi_value, char *buffer,
                                size_t size, size_t *length);
int napi_get_value_uint32 (napi_env, napi_value, uint32_t *);
int napi_open_handle_scope (napi_env, napi_handle_scope *);
int napi_set_named_property (napi_env, napi_value object, const char *name,
                             napi_value);
int napi_throw_error (napi_env, const char *code, const char *message);

/* What Node.js calls when it loads the addon.  */
napi_value napi_register_module_v1 (napi_env, napi_value exports);

#pragma GCC visibility pop

struct wo_addon_function
{
  const char *name;
  napi_callback code;
};

/* Add COUNT FUNCTIONS to EXPORTS.  False on failure.  */
static inline bool
wo_export_functions (napi_env node, napi_value exports,
                     const struct wo_addon_function *functions, size_t count)
{
  napi_value value;
  for (size_t i = 0; i < count; i++)
    if (napi_create_function (node, functions[i].name, NAPI_AUTO_LENGTH,
                              functions[i].code, NULL, &value)
        || napi_set_named_property (node, exports, functions[i].name, value))
      return false;
  return true;
}

#endif
