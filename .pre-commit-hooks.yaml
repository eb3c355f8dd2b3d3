- id: ears-sdd
  name: ears-sdd
  description: Find the requirements in a project that contradict each other.
  entry: ears-sdd lint --all
  # A developer's SPECIFY_INIT_DIR must not narrow the gate.
  args: [--project=.]
  language: golang
  # A change to one file, or its deletion, can bear on any other.
  pass_filenames: false
  always_run: true
