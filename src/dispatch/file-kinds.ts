import { posix } from 'node:path'
import type { PathAttributes } from '../domain/repository.ts'
import type { FileTree } from './file-tree.ts'
import { hasGeneratedMark, hasGeneratedName, hasMinifiedName, looksMinified } from './generated.ts'
import { isBuilt, isInstalled } from './vendored.ts'

const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.(work\.)?sum|packages\.lock\.json|Package\.resolved|\.terraform\.lock\.hcl|pylock(\.\w+)?\.toml|.*\.lock|.*\.lockfile)$/i
const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|pdf|zip|gz|br|jar|woff2?|[ot]tf|eot|mp[34]|wav|wasm|dll|exe|so|dylib)$/i
const CODE_NAME =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|dart|cs|fs|vb|c|cc|cpp|cxx|h|hpp|mm?|exs?|erl|hs|lua|pl|r|sol|zig|sh|bash|ps1|bat|cmd|tf|ipynb)$/i

const SECRET_NAME =
  /^(\.env([._-].*|rc)?|.*\.env|[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|dockercfg|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|kubeconfig|(credentials|secrets?)\.(json|ya?ml|toml|ini|properties)|client_secret.*\.json|service[-_]?account.*\.json|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup)|terraform\.tfvars)$/i
/** Projects keep deployment files in `.aws/` and `.kube/`, so only the credential files there count as secret. */
const SECRET_FOLDER =
  /(^|\/)(\.ssh\/|\.gnupg\/|\.aws\/(credentials|config|sso\/|cli\/)|\.kube\/[^/]*config|\.docker\/config\.json$)/i
const TEMPLATE_NAME = /(^|[._-])(example|sample|template|dist|defaults)([._-]|$)/i
/** A Helm template or a workflow with such a name only refers to secrets that are stored elsewhere. */
const ABOUT_SECRETS = /(^|\/)(templates\/(.+\/)?|\.github\/workflows\/)(credentials|secrets?)\.ya?ml$/i

export function isSecretLike(path: string): boolean {
  if (ABOUT_SECRETS.test(path)) return false
  const name = posix.basename(path)
  return SECRET_FOLDER.test(path) || (SECRET_NAME.test(name) && !(/env/i.test(name) && TEMPLATE_NAME.test(name)))
}

export const isLockfile = (path: string): boolean => LOCKFILE.test(posix.basename(path))
export const hasBinaryName = (path: string): boolean => BINARY_NAME.test(path)
export const hasCodeName = (path: string): boolean => CODE_NAME.test(path)

/** Why a file counts as not written by hand. */
export type Origin = 'lockfile' | 'vendored' | 'generated' | 'minified'

/** Classifies a file by its path and its neighbours. A mark in `.gitattributes` overrides both. */
export function originByPath(
  path: string,
  tree: FileTree,
  { generated, vendored }: PathAttributes = {},
): Origin | undefined {
  if (generated !== false && isLockfile(path)) return 'lockfile'
  if (vendored ?? isInstalled(path, tree)) return 'vendored'
  if (generated ?? (hasGeneratedName(path) || isBuilt(path, tree))) return 'generated'
  return generated !== false && hasMinifiedName(path) ? 'minified' : undefined
}

export function originByText(path: string, text: string): Origin | undefined {
  if (hasGeneratedMark(path, text)) return 'generated'
  return looksMinified(path, text) ? 'minified' : undefined
}
