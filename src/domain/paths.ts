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

const SECRET_NAME =
  /^(\.env([._-].*|rc)?|.*\.env|[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|dockercfg|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|kubeconfig|(credentials|secrets?)\.(json|ya?ml|toml|ini|properties)|client_secret.*\.json|service[-_]?account.*\.json|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup)|terraform\.tfvars)$/i
/** Projects keep deployment files in `.aws/` and `.kube/`, so only the credential files there count as secret. */
const SECRET_FOLDER =
  /(^|\/)(\.ssh\/|\.gnupg\/|\.aws\/(credentials|config|sso\/|cli\/)|\.kube\/[^/]*config|\.docker\/config\.json$)/i
const TEMPLATE_NAME = /(^|[._-])(example|sample|template|dist|defaults)([._-]|$)/i
/** A Helm template or a workflow with such a name only refers to secrets that are stored elsewhere. */
const ABOUT_SECRETS = /(^|\/)(templates\/(.+\/)?|\.github\/workflows\/)(credentials|secrets?)\.ya?ml$/i

/** Whether the path suggests a file of credentials, which no model may see. */
export function isSecretLike(path: string): boolean {
  if (ABOUT_SECRETS.test(path)) return false
  const name = posix.basename(path)
  return SECRET_FOLDER.test(path) || (SECRET_NAME.test(name) && !(/env/i.test(name) && TEMPLATE_NAME.test(name)))
}

/** Also encodes the characters that would end a Markdown link. */
export const encodePath = (path: string): string =>
  encodeURIComponent(path.replace(/\p{Cs}/gu, '\ufffd'))
    .replaceAll('%2F', '/')
    .replaceAll('(', '%28')
    .replaceAll(')', '%29')
