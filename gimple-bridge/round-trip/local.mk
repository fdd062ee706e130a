wasmopt_so_SOURCES += \
  gimple-bridge/round-trip/addresses.cc \
  gimple-bridge/round-trip/limits.cc \
  gimple-bridge/round-trip/notes.cc \
  gimple-bridge/round-trip/read.cc \
  gimple-bridge/round-trip/round-trip.h \
  gimple-bridge/round-trip/write.cc \
  gimple-bridge/round-trip/writer.h
