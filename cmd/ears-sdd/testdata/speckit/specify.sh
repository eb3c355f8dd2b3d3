#!/bin/sh
# A stand-in for Spec Kit's specify, for the agent claude. It logs its calls, and fails at the command in $FAIL.
set -e
echo "$*" >>"$WORK/calls"
steps='specify:spec plan:plan tasks:tasks implement:final'

if [ "$1" = init ]; then
  mkdir -p "$2" && cd "$2"
  mkdir -p .specify/scripts/bash .specify/templates .claude/skills/speckit-plan .git
  echo Theirs. | tee AGENTS.md .git/HEAD .claude/skills/speckit-plan/SKILL.md >.specify/scripts/new.py
  chmod +x .specify/scripts/new.py
  echo '{"ai": "claude"}' >.specify/init-options.json
  printf -- '- **FR-001**: System MUST list albums\n- **FR-002**: System MUST keep dates\n' >.specify/templates/spec-template.md
  echo '- [ ] T001 [US1] Build the list' >.specify/templates/tasks-template.md
  echo 'touch specs/001-albums/plan.md' >.specify/scripts/bash/setup-plan.sh
  cat >.specify/scripts/bash/create-new-feature.sh <<'SCRIPT'
mkdir -p specs/001-albums
cp .specify/templates/spec-template.md specs/001-albums/spec.md
echo '{"feature_directory": "specs/001-albums"}' >.specify/feature.json
SCRIPT
fi
if [ "$1" = "$FAIL" ]; then
  printf '\033[31mrefused\n'
  exit 3
fi
[ "$1" = extension ] || exit 0

[ "$2" != add ] || source=$(cd "$3" && pwd)
cd "${SPECIFY_INIT_DIR:-.}"
own=.specify/extensions/ears-sdd
registry=.specify/extensions/.registry

switch() {
  for file in $registry .specify/extensions.yml; do
    sed "/enabled/s/$1/$2/" $file >$file.new && mv $file.new $file
  done
}

case $2 in
add)
  rm -rf $own && mkdir -p .specify/extensions && cp -R "$source" $own
  echo hooks: >.specify/extensions.yml
  for step in $steps; do
    command=speckit.ears-sdd.${step#*:} skill=speckit-ears-sdd-${step#*:}
    rendered=$own/.specify-dev/agent-commands/claude/$skill
    mkdir -p $rendered .claude/skills/$skill
    cp $own/commands/${step#*:}.md $rendered/SKILL.md
    ln -sf ../../../$rendered/SKILL.md .claude/skills/$skill/SKILL.md
    printf '  after_%s:\n  - extension: ears-sdd\n    command: %s\n    enabled: true\n    optional: false\n' \
      ${step%:*} $command >>.specify/extensions.yml
    commands="${commands:+$commands, }\"$command\""
  done
  printf '{"extensions": {"ears-sdd": {\n"version": %s,\n"enabled": true,\n"priority": %s,\n%s}}}\n' \
    "$(sed -n 's/^  version: //p' $own/extension.yml)" "$6" "\"registered_commands\": {\"claude\": [$commands]}" >$registry
  ;;
disable) switch true false ;;
enable) switch false true ;;
remove)
  rm -r $own .claude/skills/speckit-ears-sdd-*
  echo '{"extensions": {}}' >$registry
  echo 'hooks: {}' >.specify/extensions.yml
  ;;
esac
