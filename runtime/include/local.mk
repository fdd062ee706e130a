# The headers that are searched before GCC's and libc's.  They include libc's
# by their public names, and musl's <bits/alltypes.h> for single types.

EXTRA_DIST += runtime/include
home_files += $(home)/include.stamp
home_trees += include

$(home)/include.stamp: $(shell find $(srcdir)/runtime/include)
	$(AM_V_GEN)rm -rf $(home)/include && $(MKDIR_P) $(home) \
	  && cp -R --no-preserve=mode $(srcdir)/runtime/include $(home) \
	  && rm $(home)/include/local.mk && touch $@
