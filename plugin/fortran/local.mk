wasmopt_so_SOURCES += \
  plugin/fortran/detour.c plugin/fortran/detour.h \
  plugin/fortran/front-end.cc plugin/fortran/front-end.h \
  plugin/fortran/module-marks.c plugin/fortran/module-marks.h
