lib_LTLIBRARIES = libhalf.la
libhalf_la_SOURCES = half.c

bin_PROGRAMS = answer
answer_LDADD = libhalf.la

TESTS = answer
