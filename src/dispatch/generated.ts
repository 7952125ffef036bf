import { posix } from 'node:path'
import { isProsePath } from '../domain/paths.ts'
import type { PathAttributes, Snapshot } from '../domain/repository.ts'
import { isBuilt, isInstalled } from './vendored.ts'

const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.(work\.)?sum|packages\.lock\.json|Package\.resolved|\.terraform\.lock\.hcl|pylock(\.\w+)?\.toml|.*\.lock|.*\.lockfile)$/i
/** File names that only generators use. `.gen.` is left out, because people write `buf.gen.yaml` by hand. */
const GENERATED_NAME =
  /(\.pb(\.gw)?\.(go|cc|h|swift)|_pb2(_grpc)?\.pyi?|_pb\.(js|d\.ts)|\.generated\.\w+|\.designer\.(cs|vb)|\.(g|freezed)\.dart|\.snap|\.([cm]?[jt]s|css)\.map)$|^(zz_generated|(gradlew|mvnw)(\.bat|\.cmd)?$)/i
/** A hand-written template can start with the "generated" header of the file that it produces. */
const TEMPLATE =
  /\.(tmpl|tpl|gotmpl|gotpl|template|in|j2|jinja2?|mustache|hbs|handlebars|erb|ejs|eex|ftl|vm|tt|twig|liquid|mako|stub|stencil)(\.\w+)?$|(^|\/)templates?\//i

const HEADER_LENGTH = 4000
const COMMENTS = /\s*(\/\*[^]*?\*\/|<!--[^]*?-->|"""[^]*?"""|(\/\/|#|--|;|%|<\?|['"]use strict).*)/gy
const PROSE_COMMENTS = /\s*<!--[^]*?-->/gy
/** The marks that Go, Meta's tools and .NET define for this purpose. */
const STANDARD_MARK =
  /\bCode generated .{0,300}DO NOT EDIT\b|^\W{0,20}@generated\b|\bfile is (automatically )?@generated\b|<auto-?generated/m
/** Each must match a whole clause about the file, so that a remark about "generated IDs" does not count. */
const SAYS_GENERATED =
  /^(this (\w+ )?(file|code|class|module|header|script) (is|was|has been) (an? )?|this is (an? )?|(code|file) )?(auto(matically)?[- ]?|machine[- ])?generated( (file|code|automatically))?$|^(this (\w+ )?(file|code|class|module|header|script) (is|was|has been) |(code|file) )?(auto(matically)?[- ]?|machine[- ])?generated (file |code |automatically )?(by|from|with|using|via) /
const SAYS_DO_NOT_EDIT =
  /(^| )(do not|don't|should not be) (manually |hand[- ])?(edit|modify|change|edited|modified|make (direct |manual )?changes to)( or \w+)?( (it|this|(this|the) (file|class)|by hand|manually|directly))*$/
const CLAUSE_END = /[.!,;:](?=\s|$)|\s[-–—]+\s|[\n()]/
const SOURCE_MAP = /^(\/\/|\/\*)# sourceMappingURL=\S+( \*\/)?$/

const MINIFIED_NAME = /[.-]min\.(m?js|css)$/i
const MINIFIABLE = /\.([cm]?js|css|json|html?|xml)$/i
const MINIFIED_LINE_LENGTH = 500
/** Text and encoded data have far fewer brackets than code has. */
const MIN_PUNCTUATION_SHARE = 0.025
/** A shorter file costs little to review, and may be hand-written settings on one line. */
const MIN_MINIFIED_LENGTH = 2000

/** Whether the opening comments say that a tool wrote the file, or its last line points to a source map. */
function hasGeneratedMark(path: string, text: string): boolean {
  if (TEMPLATE.test(path)) return false
  const body = text.trimEnd()
  if (/\.([cm]?js|css)$/.test(path) && SOURCE_MAP.test(body.slice(body.lastIndexOf('\n') + 1))) return true
  const comments = text.slice(0, HEADER_LENGTH).match(isProsePath(path) ? PROSE_COMMENTS : COMMENTS)
  const header = comments?.join('') ?? ''
  if (STANDARD_MARK.test(header)) return true
  const clauses = header.split(CLAUSE_END).map(clause => /\w(.*\w)?/.exec(clause.toLowerCase())?.[0] ?? '')
  return clauses.some(clause => SAYS_GENERATED.test(clause)) && clauses.some(clause => SAYS_DO_NOT_EDIT.test(clause))
}

export const isMinifiedLine = (line: string): boolean =>
  line.length > MINIFIED_LINE_LENGTH && line.replace(/[^;:{}<>()[\]]/g, '').length > line.length * MIN_PUNCTUATION_SHARE

/** Whether most of the text is code on very long lines, with little indentation. */
function looksMinified(path: string, text: string): boolean {
  if (text.length < MIN_MINIFIED_LENGTH || !MINIFIABLE.test(path)) return false
  const lines = text.trimEnd().split('\n')
  if (text.length / lines.length <= MINIFIED_LINE_LENGTH) return false
  const minified = lines.filter(isMinifiedLine)
  const indented = lines.filter(line => /^(\t| {2})/.test(line))
  return minified.join('').length > text.length / 2 && indented.length < minified.length
}

/** Why a file counts as not written by hand. */
export type Origin = 'lockfile' | 'vendored' | 'generated' | 'minified'

/** Classifies a file by its path and by `tree`, the other paths of its commit. A mark in `.gitattributes` overrides both. */
export function originByPath(
  path: string,
  tree: string[],
  { generated, vendored }: PathAttributes = {},
): Origin | undefined {
  if (generated !== false && LOCKFILE.test(posix.basename(path))) return 'lockfile'
  if (vendored ?? isInstalled(path, tree)) return 'vendored'
  if (generated ?? (GENERATED_NAME.test(posix.basename(path)) || isBuilt(path, tree))) return 'generated'
  return generated !== false && MINIFIED_NAME.test(path) ? 'minified' : undefined
}

/** Classifies a file by its text. */
export function originByText(path: string, text: string): Origin | undefined {
  if (hasGeneratedMark(path, text)) return 'generated'
  return looksMinified(path, text) ? 'minified' : undefined
}

/** Returns a test for paths that are not vendored or generated. Unlike selection, it ignores `.gitattributes`. */
export async function handWrittenPathTest(snapshot: Snapshot): Promise<(path: string) => boolean> {
  const tree = await snapshot.paths()
  return path => !originByPath(path, tree)
}
