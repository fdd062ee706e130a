# What runs a module under Node.js: a script, and WASI as an addon.
node_scripts = profile.js reports.js run.js threads.js
dist_home_DATA += $(addprefix host/node/,$(node_scripts))
home_DATA += $(home)/wasi.node
home_files += $(node_scripts:%=$(home)/%)

$(node_scripts:%=$(home)/%): $(home)/%: host/node/%
	$(copy_to_home)

addon_sources = host/node/addon.c host/node/engine.c host/node/pool.c \
  host/node/reports.c
addon_headers = host/node/engine.h host/node/node-api.h host/node/pool.h \
  host/node/reports.h
addon_objects = $(addon_sources:%.c=%.o)
EXTRA_DIST += host/node/addon.d.ts $(addon_sources) $(addon_headers)
CLEANFILES += $(addon_objects)

$(addon_objects): %.o: %.c $(addon_headers) $(native_headers) $(wasi_own_headers)
	$(compile_for_host)

$(home)/wasi.node: $(addon_objects) $(wasi_sources:%.c=%.o)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(CC) $(LDFLAGS) -shared -Wl,--gc-sections \
	  $^ -o $@.new && mv -f $@.new $@
