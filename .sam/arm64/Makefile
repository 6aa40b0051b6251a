# sam build comes here when the Architecture parameter is arm64, as it is by
# default. It does not read what is saved for sam deploy alone.
misplaced := $(shell awk '/^\[/ {ours = /\.deploy\./} ours && /^ *parameter_overrides.*Architecture[^a-z]*x86_64/ {print NR; exit}' samconfig.toml)
ifneq ($(misplaced),)
$(error Move line $(misplaced) of samconfig.toml from [ENV.deploy.parameters] to [ENV.global.parameters], where sam build reads it too)
endif

override ARCH := arm64
include Makefile
