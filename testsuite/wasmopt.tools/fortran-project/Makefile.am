lib_LTLIBRARIES = libtwice.la
libtwice_la_SOURCES = twice.f90

bin_PROGRAMS = from-c main
from_c_SOURCES = from-c.c
from_c_LDADD = libtwice.la $(FCLIBS)
main_SOURCES = main.F90
main_LDADD = libtwice.la
main.o: twice.lo
