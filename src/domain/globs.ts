import { Minimatch } from 'minimatch'

const OPTIONS = { dot: true, nocase: true, nonegate: true, nocomment: true, platform: 'linux' } as const

/** Matches a glob against the whole path, without the `.gitignore` conveniences of `pathMatcher`. */
export function exactGlob(pattern: string): (path: string) => boolean {
  const glob = new Minimatch(pattern, OPTIONS)
  return path => glob.match(path)
}

const isNegated = (pattern: string): boolean => pattern.startsWith('!')
const withoutNegation = (pattern: string): string => pattern.replace(/^!/, '')

function patternMatcher(pattern: string): (path: string) => boolean {
  // Workflow filters write `src/**.js` for any depth.
  const bare = pattern.replace(/\/$/, '').replace(/\/\*\*(?=[^/*])/, '/**/*')
  if (bare === '' || bare === '.') return exactGlob('**')
  const fromRoot = bare.replace(/^\.?\//, '')
  const rooted = bare.includes('/') ? fromRoot : `**/${bare}`
  const [isFile, isInside] = [exactGlob(rooted), exactGlob(`${rooted}/**`)]
  // A pattern such as `app/[id]` also matches the path with that literal name.
  return path => isFile(path) || isInside(path) || `${path}/`.startsWith(`${fromRoot}/`)
}

/**
 * The one glob syntax, close to `.gitignore`: a pattern without a slash matches at any depth, one with a slash
 * matches from the root, and a folder stands for everything in it. The last pattern that matches decides, and one
 * that starts with `!` takes the path back out. Letter case is ignored.
 */
export function pathMatcher(patterns: string[]): (path: string) => boolean {
  const globs = patterns.map(pattern => ({
    matches: patternMatcher(withoutNegation(pattern)),
    negated: isNegated(pattern),
  }))
  return path => globs.findLast(({ matches }) => matches(path))?.negated === false
}

/** Like `pathMatcher`, for lists such as `include`: one that is empty or has only negations starts from all paths. */
export const scopeMatcher = (patterns: string[]): ((path: string) => boolean) =>
  patterns.length === 0 ? () => true : pathMatcher(patterns.every(isNegated) ? ['**', ...patterns] : patterns)

/** Describes a likely mistake in a glob, or returns undefined if there is none. */
export function globProblem(written: string): string | undefined {
  const pattern = withoutNegation(written)
  const count = (character: string): number => pattern.split(character).length
  if (isNegated(written) && !/^\S/.test(pattern)) return 'needs a pattern right after the "!"'
  if (/\\[^[\]{}()*?!]/.test(pattern)) return 'holds a backslash; separate folders with "/"'
  if (count('{') !== count('}') || count('[') !== count(']')) return 'has a bracket that is not closed; close it'
  if (/^\^|\.\*\$$/.test(pattern)) return 'is a regular expression; write it like src/**/*.js'
  if (/[\s;]\*|\*[\s;]|[/;] /.test(pattern)) return 'looks like several; put a comma or a line break between them'
  if (/^["'“‘]|["'”’]$/.test(pattern)) return 'has a stray quotation mark; remove it'
  if (pattern.split('/').includes('..')) return 'leaves the repository; write it from the root'
  return undefined
}

/** Splits at line breaks, and at commas outside braces. */
export function splitPatterns(text: string): string[] {
  const patterns = ['']
  let depth = 0
  for (const character of text) {
    if (character === '\n' || (character === ',' && depth <= 0)) patterns.push('')
    else patterns[patterns.length - 1] += character
    depth = character === '\n' ? 0 : depth + Number(character === '{') - Number(character === '}')
  }
  return patterns.map(pattern => pattern.trim()).filter(Boolean)
}
