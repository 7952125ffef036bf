import { posix } from 'node:path'

const TEST_FOLDER = /(^|\/)([Tt]ests?|__tests__|[Ss]pecs?|e2e|[^/]+[a-z.]Tests|(android|integration)Test)\//
const TEST_AFFIX = /^test[_-]|[._-](tests?|spec)$|(?<=[A-Za-z0-9])(Tests?|TestCase|Spec)$|(?<=[a-z0-9])IT$/
/** In other languages a "spec" is a specification, as in `PodSpec.java` or `api-spec.yaml`. */
const SPECS_ARE_TESTS = /\.([cm]?[jt]sx?|coffee|rb|cr|lua|scala|groovy|kt|swift|php)$/

const baseName = (path: string): string => posix.parse(path).name

function testAffix(path: string): string | undefined {
  const affix = TEST_AFFIX.exec(baseName(path))?.[0]
  return affix && /spec/i.test(affix) && !SPECS_ARE_TESTS.test(path) ? undefined : affix
}

export const isTestPath = (path: string): boolean =>
  TEST_FOLDER.test(path) || !!testAffix(path) || /(^|\/)(conftest\.py|tests?\.\w+)$/.test(path)

export const isProsePath = (path: string): boolean => /\.(md|mdx|rst|txt|adoc)$/i.test(path)

/** What a source file shares with its test and its header: `user` for `User.java`, `user.h` and `user_test.go`. */
export const stemOf = (path: string): string =>
  (testAffix(path) ? baseName(path).replace(TEST_AFFIX, '') : baseName(path)).toLowerCase()
