# sam build comes here when the Architecture parameter is arm64, as it is by
# default, whatever sam deploy has saved.
ifeq ($(shell . .sam/samconfig.sh && saved_architecture),x86_64)
$(error samconfig.toml deploys to x86_64, but this would build for arm64. Run make deploy, which builds for the saved processor)
endif

override ARCH := arm64
include Makefile
