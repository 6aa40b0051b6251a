# sam build comes here when the Architecture parameter is arm64.
override ARCH := arm64
include Makefile
