# shellcheck shell=sh
# Reads and changes the answers that samconfig.toml saves for the default deployment.

# in_default runs an awk program, in which ours is true on the lines of those answers.
in_default() {
  awk -v to="${2:-}" '/^\[/ {section = /^\[default\.(deploy|global)\.parameters\]/} {ours = section && !/^[ \t]*#/} '"$1" samconfig.toml
}

has_saved_answers() {
  [ -n "$(in_default 'ours && /parameter_overrides/')" ]
}

saved_architecture() {
  in_default ours | sed -nE 's/.*Architecture[^a-z]*(arm64|x86_64).*/\1/p'
}

save_architecture() {
  # shellcheck disable=SC2016 # the dollars are awk's
  changed=$(in_default 'ours && (at = index($0, "Architecture")) {
    rest = substr($0, at); sub(/arm64|x86_64/, to, rest); $0 = substr($0, 1, at - 1) rest
  } 1' "$1")
  printf '%s\n' "$changed" >samconfig.toml
}
