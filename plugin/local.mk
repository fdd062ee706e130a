wasmopt_so_SOURCES += \
  plugin/plugin.cc plugin/plugin.h

include plugin/target/local.mk
include plugin/debug/local.mk
include plugin/fortran/local.mk
include plugin/sanitize/local.mk
include plugin/native/local.mk

# GCC looks for -fplugin=wasmopt in its own folder, and the dynamic loader for
# -fplugin=wasmopt.so in /usr/lib.  An install for the whole system links there.
SYSTEM_LINKS = $(if $(filter /usr /usr/local,$(prefix:%/=%)), \
  $(dir $(GCC_PLUGIN_INCLUDE))wasmopt.so /usr/lib/wasmopt.so)

install-system-links: install-homePROGRAMS
	for link in $(SYSTEM_LINKS); do \
	  $(MKDIR_P) "$(DESTDIR)$${link%/*}" \
	  && ln -sfr "$(DESTDIR)$(homedir)/wasmopt.so" "$(DESTDIR)$$link" \
	  || exit; \
	done

# A link that a later install has taken over is no longer ours.
uninstall-system-links:
	for link in $(SYSTEM_LINKS); do \
	  test "$$(realpath -m "$(DESTDIR)$$link")" \
	    != "$$(realpath -m "$(DESTDIR)$(homedir)/wasmopt.so")" \
	  || rm -f "$(DESTDIR)$$link" || exit; \
	done

.PHONY: install-system-links uninstall-system-links
