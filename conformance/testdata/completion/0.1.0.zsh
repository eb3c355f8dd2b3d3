#compdef ears-sdd
_ears-sdd() {
  local -a offer described ending
  local line program=${(Q)words[1]}
  offer=("${(@f)$(${program/#\~\//$HOME/} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  compset -p ${#offer[2]}
  case $offer[1] in
    files) _files ;;
    folders) _files -/ ;;
    *)
      for line in "${(@)offer[3,-1]}"; do
        described+=("${${line%$'\t'}/$'\t'/:}")
      done
      [[ $described[1] == *= ]] && ending=(-S '')
      _describe ears-sdd described "${ending[@]}"
      ;;
  esac
}

# Loaded from $fpath, this file is the function's first call.
if [[ $funcstack[1] == _ears-sdd ]]; then
  _ears-sdd "$@"
else
  compdef _ears-sdd ears-sdd
fi
