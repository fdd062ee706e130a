include host/wasi/local.mk
include host/native/local.mk
include host/node/local.mk
include host/web/local.mk
