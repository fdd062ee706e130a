# What lets GCC, and a cache in front of it, know the installed plugin.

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

# ccache knows a compiler by the one file that it runs.  So that file holds a
# digest of the others that decide what it makes.
nodist_bin_wasm32_wasi_gcc_SOURCES = tools/digest.c
nodist_bin_wasm32_wasi_g___SOURCES = tools/digest.c
CLEANFILES += tools/digest.c

tools/digest.c: wasmopt.so plugin/wasm32-wasi.specs
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf 'const char digest[] %s = "%s";\n' \
	  '__attribute__ ((used))' "$$(cat $^ | sha256sum)" > $@
