# What a loader for JavaScript is made from, by bindings/.
web_sources = $(addprefix host/web/,arguments.js callbacks.js descriptors.js \
  exceptions.js instance.js interface.d.ts loans.js mailbox.js \
  memory-files.js page.html page.js paths.js pointers.js process.js \
  real-files.js script.js strays.js threads.js types.js workers.js)

EXTRA_DIST += $(web_sources)
webdir = $(homedir)/web
web_DATA = $(web_sources:host/%=$(home)/%)

$(home)/web/%: host/web/%
	$(copy_to_home)
