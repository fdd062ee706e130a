# What DejaGnu needs to test with our commands; docs/regression-suites.md.
dejagnudir = $(homedir)/dejagnu
boardsdir = $(dejagnudir)/boards
dist_dejagnu_DATA = tools/dejagnu/site.exp
dist_boards_DATA = tools/dejagnu/boards/wasm32-wasi.exp
home_files += $(home)/dejagnu/site.exp $(home)/dejagnu/boards/wasm32-wasi.exp

$(home)/dejagnu/%.exp: tools/dejagnu/%.exp
	$(copy_to_home)
