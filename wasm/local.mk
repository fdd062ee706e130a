include wasm/format/local.mk
include wasm/module/local.mk
include wasm/object/local.mk
include wasm/backend/local.mk
include wasm/debug/local.mk
include wasm/lift/local.mk
include wasm/optimize/local.mk
