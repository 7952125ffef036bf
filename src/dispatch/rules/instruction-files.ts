import { posix } from 'node:path'
import { compareText } from '../../domain/finding.ts'
import { scopeMatcher, splitPatterns } from '../../domain/globs.ts'
import type { LinkReader } from '../../domain/links.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { Rule } from '../../domain/rule.ts'
import type { RuleSet } from './json.ts'
import { linkedPaths, inlineImports } from './links.ts'
import { withoutFrontMatter, splitFrontMatter } from './text.ts'

interface Convention {
  /** The first capture group is the folder that the file applies to. */
  path: RegExp
  /** The front-matter key whose globs limit the file to some paths. */
  globsKey?: string
  /** If the file has no globs, it applies only when its front matter sets `alwaysApply`. */
  optIn?: boolean
}

/** Most relevant to a review first. */
const CONVENTIONS: Convention[] = [
  { path: /^(.*?\/)??(?:\.claude\/)?REVIEW\.md$/ },
  { path: /^()\.github\/instructions\/.*\.instructions\.md$/i, globsKey: 'applyTo', optIn: true },
  { path: /^(.*\/)?\.cursor\/BUGBOT\.md$/i },
  { path: /^(.*\/)?\.cursor\/rules\/.*\.mdc?$/i, globsKey: 'globs', optIn: true },
  { path: /^(.*\/)?\.claude\/rules\/.*\.md$/i, globsKey: 'paths' },
  { path: /^(.*?\/)??(?:\.claude\/)?(?:AGENTS?|CLAUDE|GEMINI)\.md$/ },
  // In a subfolder, a lower-case name is usually a page of documentation.
  { path: /^()(?:review|agents|claude)\.md$/i },
  { path: /^()\.github\/copilot-instructions\.md$/i },
  { path: /^(.*\/)?\.(?:cursor|windsurf)rules$/ },
]

/** Reads a front-matter key by hand, because Cursor writes unquoted globs, which are not valid YAML. */
function valuesOf(frontMatter: string, key: string): string[] {
  const [, value = ''] = new RegExp(`^${key}:(.*(?:\\n[\\s\\]-].*)*)`, 'im').exec(frontMatter) ?? []
  const bare = value
    .replace(/\s#.*/g, '')
    .trim()
    .replace(/^[>|]-?\n/, '')
  return splitPatterns(bare.replace(/^\[([^]*)\]$/, '$1').replace(/^\s*- |["']/gm, ''))
}

function toRule(path: string, folder: string, content: string, convention: Convention): Rule | undefined {
  const { frontMatter } = splitFrontMatter(content)
  if (valuesOf(frontMatter, 'excludeAgent').includes('code-review')) return undefined
  const always = valuesOf(frontMatter, 'alwaysApply')[0]?.toLowerCase() === 'true'
  const patterns = convention.globsKey && !always ? valuesOf(frontMatter, convention.globsKey) : []
  if (convention.optIn && !always && patterns.length === 0) return undefined
  const matches = scopeMatcher(patterns)
  // A subfolder's globs may be written from the root or from that folder.
  const inFolder = (file: string): string => file.slice(folder.length)
  return {
    source: path,
    tier: 'project',
    text: withoutFrontMatter(content),
    scope: [folder, patterns.join(', ')].filter(Boolean).join(' ') || undefined,
    appliesTo: file => file.startsWith(folder) && (matches(file) || matches(inFolder(file))),
    forAssistants: true,
  }
}

/** Sorted by priority for the token budget: first by convention, then the deepest folder first. */
function findFiles(paths: string[], changedPaths: string[]) {
  const touched = new Set([''])
  for (const path of changedPaths) {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) touched.add(`${folder}/`)
  }
  const found = paths.flatMap(path => {
    if (!/(\.mdc?|rules)$/i.test(path)) return []
    return CONVENTIONS.flatMap((convention, rank) => {
      const match = convention.path.exec(path)
      const folder = match?.[1] ?? ''
      return match && touched.has(folder) ? [{ path, folder, convention, rank }] : []
    }).slice(0, 1)
  })
  return found.sort((a, b) => a.rank - b.rank || b.folder.length - a.folder.length || compareText(a.path, b.path))
}

/** Reads the instructions that the team wrote for other tools, such as `AGENTS.md`, in the changed folders. */
export async function readInstructionFiles(
  snapshot: Snapshot,
  changedPaths: string[],
  read: LinkReader,
): Promise<RuleSet & { unread: string[] }> {
  const linked = new Set(await linkedPaths(snapshot))
  const files = await Promise.all(
    findFiles([...(await snapshot.paths()), ...linked], changedPaths).map(async ({ path, folder, convention }) => {
      const real = linked.has(path) ? await read(path) : { path, text: await snapshot.read(path) }
      const rule = real.text === undefined ? undefined : toRule(path, folder, real.text, convention)
      return { path, folder, real, rule }
    }),
  )
  // These files apply to their whole folder, so a link or an import from inside that folder need not repeat them.
  const folderOf = new Map(
    files.flatMap(({ path, folder, rule }) =>
      rule && !linked.has(path) && (rule.scope ?? '') === folder ? [[path, folder]] : [],
    ),
  )
  const distinct = new Map<string, Rule>()
  const [notes, unread]: [string[], string[]] = [[], []]
  for (const { path, folder, real, rule } of files) {
    const isGiven = (other: string): boolean => folderOf.has(other) && folder.startsWith(folderOf.get(other) ?? '')
    if (linked.has(path) && isGiven(real.path)) continue
    if (real.text === undefined && linked.has(path)) unread.push(path)
    else if (real.text === undefined) notes.push(`${path} is not UTF-8 text, so it was not followed. Save it as UTF-8.`)
    if (!rule) continue
    const imported = await inlineImports({ path: real.path, text: rule.text }, read, isGiven)
    unread.push(...imported.unread)
    const identity = `${rule.scope}\n${imported.text}`
    if (!distinct.has(identity)) distinct.set(identity, { ...rule, text: imported.text, cut: imported.cut })
  }
  return { rules: [...distinct.values()], notes, unread }
}
