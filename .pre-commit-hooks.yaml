- id: plumbline
  name: Plumbline
  description: Reviews what is staged with a language model. Only warns if the model cannot be reached.
  entry: plumbline hook
  language: node
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  always_run: true
  pass_filenames: false
  require_serial: true
  # Otherwise a hook that passes shows nothing, and a commit that was not reviewed would look clean.
  verbose: true
