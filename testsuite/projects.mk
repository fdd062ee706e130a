# Other people's projects, built and tested as their own instructions say.

check-libiberty: all gcc-source/libiberty-stamp
	@$(driver) projects libiberty $(ARGS)

check-gnulib: all gnulib-source/stamp
	@$(driver) projects gnulib $(ARGS)

gcc-source/libiberty-stamp: | gcc-source/stamp
	$(call unpack_gcc,libiberty include)

gnulib_modules = regex crypto/sha256 base64 qsort_r avltree-list hash \
  vasprintf strtod memmem count-one-bits intprops mktime

gnulib-source/stamp:
	$(AM_V_GEN)rm -rf $(@D) && gnulib-tool --create-testdir --dir=$(@D) \
	  $(gnulib_modules) > gnulib-source.log 2>&1 && touch $@

distclean-projects:
	rm -rf gnulib-source gnulib-source.log projects

.PHONY: check-libiberty check-gnulib distclean-projects
