# Completion of ears-sdd for bash 4 or later.
_ears_sdd() {
  # bash splits words at = and :, so join the pieces that touch on the line.
  local line=${COMP_LINE:0:COMP_POINT} words=() piece blanks i
  for ((i = 0; i <= COMP_CWORD; i++)); do
    blanks=${line%%[![:space:]]*}
    line=${line#"$blanks"}
    piece=${line:0:${#COMP_WORDS[i]}}
    line=${line#"$piece"}
    if [[ -n $blanks ]] || ((i == 0)); then
      words+=("$piece")
    else
      words[${#words[@]} - 1]+=$piece
    fi
  done

  local paths word
  COMPREPLY=()
  {
    read -r paths
    read -r _ # the settled part, which bash has left out of $2
    while IFS=$'\t' read -r word _; do
      if [[ $word == "$2"* ]]; then COMPREPLY+=("$word"); fi
    done
  } < <("${1/#\~\//$HOME/}" __complete "${words[@]:1}" 2>/dev/null)

  case $paths in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    *) if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi ;;
  esac
}
complete -F _ears_sdd ears-sdd
