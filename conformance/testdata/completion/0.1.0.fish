# Completion of ears-sdd for fish.
function __ears_sdd_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    command -q $program; or return
    set -l offer ($program __complete $words[2..] "$current" 2>/dev/null)
    set -l settled "$offer[2]"
    set -l typed (string sub -s (math (string length -- $settled) + 1) -- "$current")

    set -l candidates $offer[3..]
    switch "$offer[1]"
        case files
            # For a command that it does not know, fish completes paths.
            set candidates (complete -C "__ears_sdd_unknown $typed")
        case folders
            set candidates (complete -C "__ears_sdd_unknown $typed" | string match -- '*/')
    end
    string join \n -- $settled$candidates
end
complete -c ears-sdd -f -a '(__ears_sdd_candidates)'
