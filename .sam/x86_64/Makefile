# sam build comes here when the Architecture parameter is x86_64.
override ARCH := x86_64
include Makefile
