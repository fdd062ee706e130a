# What runs a module under Node.js.
dist_home_DATA += host/node/run.js
home_files += $(home)/run.js

$(home)/run.js: host/node/run.js
	$(copy_to_home)
