# Reviews each merge request with Plumbline.
# Add the CI/CD variables PLUMBLINE_API_KEY and GITLAB_TOKEN, masked but not protected.
plumbline:
  stage: test
  image: node:24
  needs: []
  interruptible: true
  rules:
    # A fork's pipeline must not get the key or the token.
    - if: $CI_MERGE_REQUEST_IID && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_MERGE_REQUEST_PROJECT_ID
  variables:
    PLUMBLINE_MODEL: claude-sonnet-5-5
  # These replace the project's default scripts, which would run code of the change in this job.
  before_script:
    - npm install --global git+https://github.com/OWNER/plumbline.git#main
  after_script: []
  script:
    - plumbline review --post --format codequality --output gl-code-quality-report.json --report-file plumbline-report.json
  artifacts:
    when: always
    paths: [plumbline-report.json]
    reports:
      codequality: gl-code-quality-report.json

# The Code Quality widget compares a merge request's report with one from the target branch, and shows nothing without it.
plumbline-baseline:
  extends: plumbline
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_STRATEGY: none
  before_script: []
  script:
    - echo '[]' > gl-code-quality-report.json
  artifacts:
    paths: [gl-code-quality-report.json]
