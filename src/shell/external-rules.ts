import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { filesUnder, isFolder, readTextFile } from '../adapters/files.ts'
import { BUILT_IN_RULES_FOLDER } from '../assets.ts'
import { readText } from '../config/settings-file.ts'
import type { Settings } from '../config/settings.ts'
import type { ChangedFile } from '../domain/change.ts'
import { UsageError } from '../domain/errors.ts'
import type { FolderReader } from '../domain/forge.ts'
import type { Snapshot } from '../domain/repository.ts'
import { isRuleFile, type ExternalRules, type RuleFolder, type TextFile } from '../domain/rule.ts'

const OTHER_REPOSITORY = /^([\w-]+\/[\w.-]+)(?:\/([^@]*))?(?:@(.+))?$/

/** Finds the rules at a path that the user named. Undefined when nothing is there. */
type RuleFinder = (location: string) => Promise<RuleFolder | undefined>

function folderOfFiles(all: TextFile[], named?: string): RuleFolder {
  return {
    files: all.filter(file => file.path === named || isRuleFile(file.path)),
    read: async wanted => all.find(file => file.path === wanted)?.text,
  }
}

function readRuleFolder(absolute: string, shownAs: string): RuleFolder | undefined {
  if (!existsSync(absolute)) return undefined
  const [folder, shownFolder] = isFolder(absolute)
    ? [absolute, shownAs]
    : [path.dirname(absolute), path.posix.dirname(shownAs)]
  const names = isFolder(absolute) ? filesUnder(absolute).filter(isRuleFile) : [path.basename(absolute)]
  return {
    files: names.map(name => readTextFile(path.join(folder, name), path.posix.join(shownFolder, name))),
    async read(named) {
      const file = path.join(folder, path.posix.relative(shownFolder, named))
      const isInside = existsSync(file) && realpathSync(file).startsWith(realpathSync(folder) + path.sep)
      return isInside && !isFolder(file) ? readTextFile(file).text : undefined
    },
  }
}

export const diskRules =
  (cwd: string): RuleFinder =>
  async location => {
    const folder = readRuleFolder(path.resolve(cwd, location), location.replaceAll(path.sep, '/'))
    if (folder?.files.length !== 0) return folder
    throw new UsageError(`${location} holds no rules. Give a folder with .md files or a rule.json in it.`)
  }

interface Workspace {
  root: string
  trusted: Snapshot
  /** The snapshots that a pull request's author can write: its head, and whatever is checked out. */
  untrusted: Snapshot[]
  /** From the trusted commit to the one that is checked out. */
  changedOnDisk: () => Promise<ChangedFile[]>
  forge: () => FolderReader
}

/** Finds the Action's rules. Repository paths are read at the base commit, so a pull request cannot change them. */
export function workspaceRules({ root, trusted, untrusted, changedOnDisk, forge }: Workspace): RuleFinder {
  return async location => {
    const absolute = path.resolve(root, location)
    const relative = path.relative(root, absolute).replaceAll(path.sep, '/')
    if (/^\.\.(\/|$)/.test(relative) || path.isAbsolute(relative))
      return readRuleFolder(absolute, path.basename(absolute))
    const isUnder = (file: string): boolean => relative === '' || `${file}/`.startsWith(`${relative}/`)

    const atBase = (await trusted.paths()).filter(file => file === relative || (isUnder(file) && isRuleFile(file)))
    if (atBase.length > 0) {
      const files = await Promise.all(atBase.map(async file => ({ path: file, text: await readText(trusted, file) })))
      return { files, read: named => trusted.read(named) }
    }
    if (existsSync(absolute)) {
      const moved = (await changedOnDisk()).find(
        file => file.content === 'submodule' && (isUnder(file.path) || relative.startsWith(`${file.path}/`)),
      )
      if (moved) {
        const note = `The rules in ${relative} were not used, because the submodule ${moved.path} is not at the base branch's commit. Name them as owner/repo/path@ref.`
        return { ...folderOfFiles([]), note }
      }
      const steps = relative.split('/').map((_, index, parts) => path.join(root, ...parts.slice(0, index + 1)))
      const isOwnCheckout = steps.some(step => relative !== '' && existsSync(path.join(step, '.git')))
      const isLinked = realpathSync(absolute) !== path.join(realpathSync(root), relative)
      const isInChange = (await Promise.all(untrusted.map(snapshot => snapshot.paths()))).some(paths =>
        paths.some(isUnder),
      )
      if (!isLinked && (!isInChange || isOwnCheckout)) return readRuleFolder(absolute, relative)
      const cause = isLinked
        ? 'that path goes through a symbolic link. Name the folder that it leads to.'
        : 'the base branch has none there. They apply once they are merged.'
      return { ...folderOfFiles([]), note: `The rules in ${location} were not used, because ${cause}` }
    }
    const [, repository, folder = '', ref] = OTHER_REPOSITORY.exec(location) ?? []
    return repository && ref ? folderOfFiles(await forge().readFolder(repository, folder, ref), folder) : undefined
  }
}

async function findOrFail(find: RuleFinder, location: string, input: string): Promise<RuleFolder> {
  const folder = await find(location)
  if (folder) return folder
  throw new UsageError(
    `\`${input}\` names ${location}, which does not exist. Give a rule file or folder, or in the Action owner/repo/path@ref.`,
  )
}

/** Each line of `rules` is a path or a line of a rule's text. */
async function adHocRules(value: string, find: RuleFinder): Promise<RuleFolder[]> {
  const asText = (text: string): RuleFolder => folderOfFiles([{ path: 'rules', text }], 'rules')
  if (value.startsWith('---')) return [asText(value)]
  const lines = value.split('\n')
  const isWord = (line: string): boolean => /^[!-~]*$/.test(line)
  const areWords = lines.every(line => isWord(line.trim()))
  const folders = await Promise.all(
    lines.map(async written => {
      const line = written.trim()
      const namesFile = /\.(md|markdown|json)$/i.test(line)
      if (line !== '' && (areWords || (isWord(line) && namesFile))) return findOrFail(find, line, 'rules')
      return namesFile || lines.length === 1 || /\w\//.test(line) ? find(line) : undefined
    }),
  )
  const text = lines.filter((_, index) => !folders[index]).join('\n')
  return [...folders.flatMap(folder => folder ?? []), ...(text.trim() ? [asText(text)] : [])]
}

/** Loads all rules but the project's own. `personalFolders` are used when `global-rules` is not set. */
export async function loadExternalRules(
  settings: Settings,
  find: RuleFinder,
  personalFolders: string[] = [],
): Promise<ExternalRules> {
  const { rules, 'global-rules': global } = settings
  return {
    adHoc: rules ? await adHocRules(rules, find) : [],
    global: global
      ? [await findOrFail(find, global, 'global-rules')]
      : personalFolders.flatMap(folder => readRuleFolder(folder, folder) ?? []),
    builtIn: [readRuleFolder(BUILT_IN_RULES_FOLDER, 'built-in')].flatMap(folder => folder ?? []),
  }
}
