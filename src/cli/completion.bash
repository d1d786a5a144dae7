# Completion for shoal, in bash, or in zsh after `autoload bashcompinit && bashcompinit`.
# The words come from the program's own help, so they are never out of date.
_shoal() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words=""
  if ((COMP_CWORD == 1)); then
    words=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$program" "$command" --help 2>/dev/null | grep -o -E '^  (-h,)?--[a-z-]+' | grep -o -e '--.*')
  elif [[ $previous != -* && $command != hash && $command != neighbors ]]; then
    words=$("$program" models | cut -d ' ' -f 1)
  fi
  # shellcheck disable=SC2207  # no word has a space, and zsh has no mapfile
  COMPREPLY=($(compgen -W "$words" -- "$current"))
  if ((COMP_CWORD > 1)) && [[ $current != -* && -n $words ]]; then
    local IFS=$'\n'
    # shellcheck disable=SC2207
    COMPREPLY+=($(compgen -f -X '!*.pet' -- "$current"))
  fi
}
complete -o default -o filenames -o plusdirs -F _shoal shoal
