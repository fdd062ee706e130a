libwasmopt_a_SOURCES += wasm/bytes.c wasm/bytes.h
