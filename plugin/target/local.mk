wasmopt_so_SOURCES += \
  plugin/target/abi.cc \
  plugin/target/call-types.cc \
  plugin/target/casts.cc \
  plugin/target/coroutines.cc \
  plugin/target/costs.cc \
  plugin/target/cxx.cc \
  plugin/target/errno.cc \
  plugin/target/feature-tests.cc \
  plugin/target/flags.cc \
  plugin/target/formats.cc \
  plugin/target/host-sizes.cc \
  plugin/target/latches.cc \
  plugin/target/lto.cc \
  plugin/target/notes.h \
  plugin/target/output.cc \
  plugin/target/pure-virtuals.cc \
  plugin/target/restrict.cc \
  plugin/target/stack-usage.cc \
  plugin/target/type-notes.cc

dist_home_DATA += plugin/target/wasm32-wasi.specs
home_files += $(home)/wasm32-wasi.specs

$(home)/wasm32-wasi.specs: plugin/target/wasm32-wasi.specs
	$(copy_to_home)
