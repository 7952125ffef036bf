#!/usr/bin/env bash
# Tags HEAD with the version in package.json and moves the major tag to it. A version is tagged only once.
set -euo pipefail

version=$(node -p "require('./package.json').version")
if git rev-parse --quiet --verify "refs/tags/v$version" >/dev/null; then
  echo "v$version is already released."
  exit 0
fi
if ! grep -qxF "## $version" CHANGELOG.md; then
  echo "CHANGELOG.md has no section for $version. Add one, then push again." >&2
  exit 1
fi

refs=("HEAD:refs/tags/v$version")
# A pre-release such as 1.0.0-rc.1 must not reach those who follow the major tag.
[[ $version == *-* ]] || refs+=("+HEAD:refs/tags/v${version%%.*}")
git push --atomic origin "${refs[@]}"
