# Written by `npm run bundle` from src/config/settings.ts.
name: Plumbline
description: Reviews pull requests with any language model, and writes SARIF.
branding:
  icon: anchor
  color: gray-dark
inputs:
  model:
    description: The model's name, as its provider spells it. Needed for a review.
  models:
    description: 'For `deep` and `revagent`, other models of the same provider for a lens or the `critic`: `bugfix=NAME`. Separate entries with commas or line breaks.'
  api-key:
    description: The provider's key. A local server may need none.
  auth:
    description: '`aws` signs requests to Amazon Bedrock with the AWS variables of the environment, in place of `api-key`. By default those variables are ignored.'
  base-url:
    description: The API's address. Not needed for OpenAI's and Anthropic's own models.
  protocol:
    description: '`chat`, `responses` or `anthropic`. By default, the one that suits the address.'
  headers:
    description: 'More HTTP headers for the provider, one `Name: value` a line.'
  extra-body:
    description: A JSON object merged into every request to the provider.
  effort:
    description: '`fast` (no tools), `standard` or `deep` (a panel and a critic). `paper` and `revagent` run the published methods of OpenCodeReview and RevAgent. Default: `standard`.'
  reasoning:
    description: 'How hard a model that can reason is asked to: `none`, `low`, `medium`, `high`, or `auto`, which turns reasoning on at its usual level. Default: `auto`.'
  rules:
    description: 'Rules for this run: their text, or paths of rule files or folders, one a line.'
  global-rules:
    description: 'Rules shared between repositories: a folder, or for the Action, `--pr` and GitLab pipelines also `owner/repo/path@ref`.'
  instruction-files:
    description: "Follow `AGENTS.md`, `CLAUDE.md`, `REVIEW.md` and Copilot's and Cursor's rule files. Default: `true`."
  memory:
    description: 'The file of past review comments that `plumbline learn` writes and reviews take examples from, or `off`. Default: `.github/plumbline-memory.jsonl`.'
  linter-results:
    description: SARIF files, folders or globs from your linters. The reviewer checks their results on changed lines, and reports those that are real bugs.
  include:
    description: Review only files that match these globs.
  exclude:
    description: Skip files that match these globs. Adds to the settings file's.
  language:
    description: 'The language that findings are written in. Default: `English`.'
  min-severity:
    description: 'The lowest severity shown inline: `critical`, `high`, `medium` or `low`. The rest fold into the summary. Default: `medium`.'
  fail-on:
    description: 'Fail when a finding of this severity or above is open, or `none`. Default: `none`.'
  dismiss-by:
    description: "Who can take a finding out of `fail-on`: `writers`, anyone with write access, or `others`, which leaves out the pull request's author. Default: `writers`."
  fail-on-incomplete:
    description: 'Fail when some files could not be reviewed. Default: `true`.'
  token-budget:
    description: 'The most input and output tokens that one run may use. Default: `1000000`.'
  max-cost:
    description: The most US dollars, by estimate, for all runs on a pull request together. Elsewhere, for one review.
  price:
    description: "The model's price in dollars for a million tokens, in place of its list price: `input=3, output=15, cache-read=0.3, cache-write=3.75`."
  time-limit:
    description: 'Minutes after which the review stops and reports what it has. Default: `15`.'
  context-window:
    description: "The model's context window, in tokens. Default: `128000`."
  max-output-tokens:
    description: The most tokens in one reply, reasoning included. By default 48,000, or 3/8 of a smaller `context-window`, and twice that once a reply is cut off.
  concurrency:
    description: 'The most requests to the model at once. Default: `8`.'
  request-timeout:
    description: 'Seconds that the model may go without writing anything before the request is tried again. Default: `600`.'
  sarif-file:
    description: Where to write the SARIF file. The Action always writes one, by default in the runner's temporary folder.
  report-file:
    description: Where to write the JSON report. The Action always writes one, by default in the runner's temporary folder.
  shard:
    description: Review part I of N, as `I/N`, and write a report to be merged. Posts nothing.
  reports:
    description: Shards' report files, folders or globs to merge and publish, in place of reviewing.
  base:
    description: What a branch is compared with outside a pull request. In the Action, the default branch by default.
  pr:
    description: The number of the pull request to review, when the event or pipeline names none.
  github-token:
    description: The token that fetches the change and posts the review.
    default: ${{ github.token }}
  upload-sarif:
    description: 'Upload the SARIF file to code scanning. Needs `security-events: write`. Default: `false`.'
  dry-run:
    description: 'Review and write the files, but post nothing. The command posts only with `--post`. Default: `false`.'
  name:
    description: Keeps this step's comments and state apart from another Plumbline step's on the same pull request.
  incremental:
    description: 'On later pushes, review only the files that the push can affect. Default: `true`.'
  skip-drafts:
    description: 'Wait until a draft is marked ready. In a GitLab pipeline this is off unless you set it. Default: `true`.'
  skip-authors:
    description: Skip pull requests by these logins.
  skip-labels:
    description: Skip pull requests with any of these labels.
outputs:
  status:
    description: '`complete`, `partial`, `failed` or `skipped`.'
  findings:
    description: The number of findings that stand, minor ones included.
  cost:
    description: This run's estimated cost in US dollars. Empty if it is not known, or if the run made no request.
  sarif-file:
    description: The path of the SARIF file.
  report-file:
    description: The path of the JSON report.
runs:
  using: node24
  main: dist/index.js
