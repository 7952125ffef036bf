name: Plumbline

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]
  merge_group:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  workflow_dispatch:
    inputs:
      pr:
        description: The number of the pull request
        required: true

permissions:
  contents: read # `write` lets Plumbline resolve the threads of fixed findings
  issues: read
  pull-requests: write

jobs:
  review:
    # Each event gets its own check name. Otherwise a run started by a comment could turn a failed check green.
    # A merge queue waits for the same check as the pull request.
    name: review (${{ github.event_name == 'merge_group' && 'pull_request' || github.event_name }})
    # Skip a comment unless a person wrote it on a pull request, as a reply in a thread or a /plumbline command.
    if: >-
      !github.event.comment ||
      (github.event.comment.user.type != 'Bot' &&
      (github.event.pull_request || github.event.issue.pull_request) &&
      (github.event.comment.in_reply_to_id || startsWith(github.event.comment.body, '/plumbline')))
    # Pushes take turns. Each comment has a group of its own, since a group keeps only one waiting run.
    concurrency:
      group: plumbline-${{ github.event.pull_request.number || inputs.pr || github.sha }}-${{ github.event.comment.id }}
      cancel-in-progress: false
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/plumbline@main
        with:
          model: claude-sonnet-5-5
          api-key: ${{ secrets.MODEL_API_KEY }}
          pr: ${{ inputs.pr }}
