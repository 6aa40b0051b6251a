#!/bin/sh
# Builds and deploys for one processor: the one given, or else the one saved.
# Usage: deploy.sh SAM [arm64|x86_64]
#
# sam build does not read the saved answers, and --parameter-overrides would
# hide them all from sam deploy. So a new processor is saved before either runs.
set -eu

. .sam/samconfig.sh

sam=$1
saved=$(saved_architecture)
architecture=${2:-${saved:-arm64}}
overrides=

stop() {
  echo "make deploy: $1" >&2
  exit 2
}

case $architecture in
  arm64) other=x86_64 ;;
  x86_64) other=arm64 ;;
  *) stop "ARCH must be arm64 or x86_64" ;;
esac

if [ "$architecture" != "${saved:-arm64}" ]; then
  if [ -n "$saved" ]; then
    save_architecture "$architecture"
  elif has_saved_answers; then
    stop "add Architecture=$architecture to parameter_overrides in samconfig.toml, and run make deploy again"
  else
    overrides=Architecture=$architecture
  fi
fi

"$sam" build --parameter-overrides "Architecture=$architecture"

# The questions can still change the processor. Have CloudFormation refuse the one that was not built.
template=.aws-sam/build/template.yaml
restricted=$(sed "/^ *- $other\$/d" "$template")
printf '%s\n' "$restricted" >"$template"

"$sam" deploy --guided ${overrides:+--parameter-overrides "$overrides"}
