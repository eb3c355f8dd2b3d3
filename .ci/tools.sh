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

# install_chromium gets the browser that the HTML report's tests need, where apt has it and asks for no password.
install_chromium() {
  command -v chromium >/dev/null && return
  command -v apt-get >/dev/null || return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" -ne 0 ]; then
    apt=(sudo -n "${apt[@]}")
  fi
  echo "== installing chromium" >&2
  "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends chromium >/dev/null && command -v chromium >/dev/null
}
