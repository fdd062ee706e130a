/* The addon's part in the reports of host/node/reports.js.  */

#ifndef WASMOPT_HOST_NODE_REPORTS_H
#define WASMOPT_HOST_NODE_REPORTS_H

#include <stdbool.h>

#include "host/node/node-api.h"
#include "host/wasi/command.h"

/* Fill in the hooks of SETTINGS that report; and once there is a WASI, use
   it.  */
void wo_offer_reports (struct wo_command_settings *settings);
void wo_report_about (wasmopt_wasi *wasi);

/* Add the functions that reports.js calls to EXPORTS.  False on failure.  */
bool wo_export_reports (napi_env node, napi_value exports);

#endif
