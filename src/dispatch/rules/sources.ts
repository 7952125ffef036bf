import { posix } from 'node:path'
import { readText } from '../../config/settings-file.ts'
import type { Settings } from '../../config/settings.ts'
import { type LinkReader, linkReader } from '../../domain/links.ts'
import { isSecretLike } from '../../domain/paths.ts'
import type { Snapshot } from '../../domain/repository.ts'
import {
  isRuleFile,
  type ExternalRules,
  type Rule,
  type RuleFolder,
  type TextFile,
  type Tier,
} from '../../domain/rule.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { maskSecrets } from '../../secrets/masking.ts'
import { unreadNote } from '../omissions.ts'
import { createSelector } from '../select.ts'
import { readInstructionFiles } from './instruction-files.ts'
import { parseRuleJson, type RuleSet } from './json.ts'
import { linkedPaths, inlineImports } from './links.ts'
import { parseRuleFile } from './markdown.ts'
import { budgetFor } from './tiers.ts'

export const PROJECT_RULE_PATH = /^\.github\/plumbline\/.*\.(md|markdown)$/i
export const PROJECT_RULE_JSON = '.opencodereview/rule.json'

/** `folder` is set for rules that come from outside the trusted commit. */
type Source = RuleSet & { folder?: RuleFolder; unread?: string[] }

const isProjectRule = (path: string): boolean => PROJECT_RULE_PATH.test(path) && isRuleFile(path)

async function parseFolders(folders: RuleFolder[], tier: Tier): Promise<Source[]> {
  const sets = folders.flatMap((folder): Promise<Source>[] => {
    const { files, note } = folder
    const parseJson = (file: TextFile): Promise<Source> =>
      parseRuleJson(file, tier, named => folder.read(posix.join(posix.dirname(file.path), named)))
    const jsonFiles = files.filter(file => /\.json$/i.test(file.path))
    // Markdown files beside a rule.json hold the texts of its entries, and are not separate rules.
    if (jsonFiles.length > 0) return jsonFiles.map(parseJson)
    return [Promise.resolve({ rules: files.map(file => parseRuleFile(file, tier)), notes: note ? [note] : [], folder })]
  })
  return Promise.all(sets)
}

export async function readProjectRules(snapshot: Snapshot): Promise<RuleSet[]> {
  const paths = await snapshot.paths()
  const read = async (path: string): Promise<TextFile> => ({ path, text: await readText(snapshot, path) })
  const files = await Promise.all(paths.filter(isProjectRule).map(read))
  const own = { rules: files.map(file => parseRuleFile(file, 'project')), notes: [] }
  if (!paths.includes(PROJECT_RULE_JSON)) return [own]
  const readNamed = async (path: string): Promise<string | undefined> =>
    isSecretLike(path) ? undefined : snapshot.read(path)
  return [own, await parseRuleJson(await read(PROJECT_RULE_JSON), 'project', readNamed)]
}

async function linkedProjectRules(snapshot: Snapshot, read: LinkReader): Promise<Source> {
  const paths = (await linkedPaths(snapshot)).filter(isProjectRule)
  const files = await Promise.all(paths.map(async path => ({ path, text: (await read(path)).text })))
  return {
    rules: files.flatMap(({ path, text }) => (text === undefined ? [] : parseRuleFile({ path, text }, 'project'))),
    notes: [],
    unread: files.filter(file => file.text === undefined).map(file => file.path),
  }
}

async function expandImports(source: Source, read: LinkReader, isWithheld: (path: string) => boolean): Promise<Source> {
  const readBeside: LinkReader = async path => {
    // `exclude` does not apply to a folder outside the repository.
    const isOpen = /^(\/|\.\.\/|\w:)/.test(path) ? !isSecretLike(path) : !isWithheld(path)
    const text = isOpen ? await source.folder?.read(path) : undefined
    return text === undefined ? read(path) : { path, text }
  }
  const unread = [...(source.unread ?? [])]
  const rules: Rule[] = []
  for (const rule of source.rules) {
    const imported = await inlineImports({ path: rule.source, text: rule.text }, readBeside)
    rules.push({ ...rule, text: imported.text, cut: imported.cut })
    unread.push(...imported.unread)
  }
  return { ...source, rules, unread }
}

/** Masking comes after parsing, because a mask or a shortened line could break the syntax. */
const maskRule = async (rule: Rule, scan: SecretScanner): Promise<Rule> =>
  rule.tier === 'built-in' ? rule : { ...rule, text: (await maskSecrets('rule', rule.text, scan, Infinity)).text }

/** Loads all four tiers, highest first. Instruction files are read only for the folders of `instructedPaths`. */
export async function loadRules(
  trusted: Snapshot,
  externalRules: ExternalRules,
  instructedPaths: string[],
  scan: SecretScanner,
  settings: Pick<Settings, 'context-window' | 'exclude'> = { 'context-window': 128_000, exclude: [] },
): Promise<RuleSet> {
  const adHoc = await parseFolders(externalRules.adHoc, 'ad hoc')
  const project = await readProjectRules(trusted)
  const global = await parseFolders(externalRules.global, 'global')
  const filters = [...adHoc, ...project, ...global].find(set => set.filters)?.filters
  const { isWithheld } = createSelector([], { include: [], exclude: settings.exclude }, new Map(), filters)
  const read = linkReader(trusted, isWithheld)
  const expandAll = (sources: Source[]): Promise<Source[]> =>
    Promise.all(sources.map(source => expandImports(source, read, isWithheld)))
  const sets: Source[] = [
    ...(await expandAll([...adHoc, ...project, await linkedProjectRules(trusted, read)])),
    ...(instructedPaths.length > 0 ? [await readInstructionFiles(trusted, instructedPaths, read)] : []),
    ...(await expandAll(global)),
    ...(await parseFolders(externalRules.builtIn, 'built-in')),
  ]
  const rules = sets.flatMap(set => set.rules)
  return {
    rules: await Promise.all(
      rules.map(rule => maskRule({ ...rule, budget: budgetFor(rule, settings['context-window']) }, scan)),
    ),
    filters,
    notes: [...sets.flatMap(set => set.notes), ...unreadNote(sets.flatMap(set => set.unread ?? []))],
  }
}
