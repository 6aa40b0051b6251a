#!/usr/bin/env bash
# Runs a command with a Docker engine of its own, for a machine that has none
# running and can pull no image. The engine lives in a new network namespace,
# so the machine's network and firewall stay as they are, and nothing in there
# can reach the outside. A busybox image stands in for AWS's.
#
# Needs root, and Debian's docker.io, busybox-static, iptables and iproute2.
set -euo pipefail

state=$(mktemp -d /tmp/longpush-engine.XXXXXX)
namespace=${state##*/}
engine=
export DOCKER_HOST=unix://$state/docker.sock

# finish fails the run if the command left a container or a process behind.
finish() {
  local status=$? containers processes
  set +e
  if [[ -n $engine ]]; then
    containers=$(docker ps --all --quiet 2>/dev/null)
    kill "$engine" && wait "$engine"
  fi
  for _ in {1..50}; do
    processes=$(ip netns pids "$namespace")
    [[ -n $processes ]] || break
    sleep 0.1
  done
  if [[ -n ${containers:-}$processes ]]; then
    echo "left behind: containers [${containers:-}], processes [$processes]" >&2
    xargs --no-run-if-empty kill -KILL <<<"$processes"
    status=1
  fi
  ip netns delete "$namespace"
  findmnt --list --noheadings --output TARGET | grep "^$state/" | sort --reverse | xargs --no-run-if-empty umount
  rm -rf "$state"
  exit "$status"
}
trap finish EXIT

ip netns add "$namespace"
ip -netns "$namespace" link set lo up
inside=(nsenter "--net=/run/netns/$namespace")

echo '{}' >"$state/daemon.json"
"${inside[@]}" dockerd --host "$DOCKER_HOST" --config-file "$state/daemon.json" --pidfile "$state/docker.pid" \
  --data-root "$state/data" --exec-root "$state/exec" >"$state/engine.log" 2>&1 &
engine=$!
until docker info >/dev/null 2>&1; do
  if ! kill -0 "$engine" 2>/dev/null || ((SECONDS > 90)); then
    cat "$state/engine.log" >&2
    exit 1
  fi
  sleep 0.2
done

# SAM adds its emulator with sh, mv and chmod, and a static bootstrap needs nothing.
mkdir -p "$state"/image/{bin,opt,tmp,var/runtime,var/task}
cp "$(command -v busybox)" "$state/image/bin/"
for program in sh mv chmod; do ln -s busybox "$state/image/bin/$program"; done
export LONGPUSH_INVOKE_IMAGE=longpush-stand-in:latest
tar -C "$state/image" -c . | docker import --change 'WORKDIR /var/task' - "$LONGPUSH_INVOKE_IMAGE" >/dev/null

"${inside[@]}" "$@"
