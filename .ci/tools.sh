# shellcheck shell=bash
# Sourced by the scripts in this folder.

# tool PACKAGE@VERSION installs the program unless the cache has it, and prints its path.
tool() {
  local name=${1%@*}
  name=${name##*/}
  local folder="${XDG_CACHE_HOME:-$HOME/.cache}/ears-sdd/$name-${1#*@}"
  if [ ! -x "$folder/$name" ]; then
    echo "== installing $1" >&2
    GOBIN=$folder go install "$1" || return
  fi
  echo "$folder/$name"
}
