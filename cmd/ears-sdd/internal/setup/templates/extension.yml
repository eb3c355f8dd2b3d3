schema_version: "1.0"

extension:
  id: ears-sdd
  name: ears-sdd
  version: "@VERSION@"
  description: Checks the requirements after each step, and finds those that contradict each other.
  author: ears-sdd

requires:
  speckit_version: ">=0.16.3"
  tools:
    - name: ears-sdd
      required: true

provides:
  commands:
    - name: speckit.ears-sdd.spec
      file: commands/spec.md
      description: Model the new requirements, and run the gate of the spec phase.
    - name: speckit.ears-sdd.plan
      file: commands/plan.md
      description: Check the requirements, with those gates of the plan phase that the project uses.
    - name: speckit.ears-sdd.tasks
      file: commands/tasks.md
      description: Check the requirements, with those gates of the tasks phase that the project uses.
    - name: speckit.ears-sdd.final
      file: commands/final.md
      description: Check the requirements, with those gates of the final phase that the project uses.

hooks:
  after_specify:
    command: speckit.ears-sdd.spec
    optional: false
  after_plan:
    command: speckit.ears-sdd.plan
    optional: false
  after_tasks:
    command: speckit.ears-sdd.tasks
    optional: false
  after_implement:
    command: speckit.ears-sdd.final
    optional: false
