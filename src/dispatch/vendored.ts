import { getOrCreate } from '../domain/collections.ts'
import { isTestPath } from '../domain/paths.ts'

/** A snapshot always returns the same array of paths, so each commit is indexed only once. */
const indexes = new WeakMap<string[], Map<string, Set<string>>>()

/** Maps each folder to the names of its entries, all in lower case. */
function indexFolders(tree: string[]): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>()
  for (const path of tree) {
    let folder = ''
    for (const name of path.toLowerCase().split('/')) {
      getOrCreate(folders, folder, () => new Set()).add(name)
      folder += `${name}/`
    }
  }
  return folders
}

/** Whether a folder has an entry with one of the names. `folder` ends with a slash, or is empty for the root. */
function contains(tree: string[], folder: string, names: string[]): boolean {
  const entries = getOrCreate(indexes, tree, () => indexFolders(tree)).get(folder)
  return names.some(name => entries?.has(name))
}

/** A folder that a package manager fills. The name is not proof, so the files in and beside it must confirm it. */
interface ToolFolder {
  names: string[]
  /** Matches the paths, relative to the folder, that the tool writes. If absent, every path matches. */
  content?: RegExp
  /** Any one of these files confirms it: the tool's manifest beside the folder, or the tool's own record inside. */
  beside?: string[]
  inside?: string[]
}

const TOOL_FOLDERS: ToolFolder[] = [
  { names: ['node_modules', 'bower_components'], beside: ['package.json', 'bower.json'] },
  { names: ['vendor'], content: /^[^/]+\.[^/]+\/|^modules\.txt$/, beside: ['go.mod', 'go.work', 'gopkg.toml'] },
  { names: ['vendor'], inside: ['modules.txt', 'vendor.json'] },
  { names: ['vendor'], content: /^(autoload\.php$|composer\/|[^/]+\/[^/]+\/)/, inside: ['autoload.php', 'composer'] },
  { names: ['vendor'], content: /^(bundle|cache)\//, beside: ['gemfile'] },
  { names: ['vendor', '_vendor', 'vendored'], content: /\//, inside: ['vendor.txt'] },
  { names: ['pods'], content: /^(manifest\.lock$|.+\/)/, beside: ['podfile'], inside: ['manifest.lock'] },
  { names: ['carthage'], content: /^(checkouts|build)\//, beside: ['cartfile'] },
  { names: ['.yarn'], content: /^(releases|plugins|sdks|cache|unplugged)\//, beside: ['package.json'] },
]
/** Paths that need no confirmation: npm's and Go's layouts at the root, and a Python environment's anywhere. */
const TOOL_LAYOUT =
  /^node_modules\/[^/]+\/|^vendor\/[^/]+\.(com|org|net|io|in|dev)\/.+\.go$|(^|\/)lib\/(python[\d.]+\/)?site-packages\//
const BUILT_FILE = /\.([cm]?js|css|html|map|d\.[cm]?ts)$|\/licenses\.txt$/

interface Folder {
  name: string
  parent: string
  path: string
}

/** The folders on a path, from the root down, in lower case. */
function foldersOf(path: string): Folder[] {
  let parent = ''
  const names = path.toLowerCase().split('/').slice(0, -1)
  return names.map(name => ({ name, parent, path: (parent += `${name}/`) }))
}

/** Whether a package manager installed the file. Under a test folder, such files are hand-written fixtures. */
export function isInstalled(path: string, tree: string[]): boolean {
  const lower = path.toLowerCase()
  const isFilledBy = (folder: Folder, { names, content, beside = [], inside = [] }: ToolFolder): boolean =>
    names.includes(folder.name) &&
    (content?.test(lower.slice(folder.path.length)) ?? true) &&
    (contains(tree, folder.parent, beside) || contains(tree, folder.path, inside)) &&
    !isTestPath(`${path.slice(0, folder.parent.length)}_`)
  return TOOL_LAYOUT.test(lower) || foldersOf(path).some(folder => TOOL_FOLDERS.some(tool => isFilledBy(folder, tool)))
}

/** Whether the file is build output in the `dist/` folder of a JavaScript package. */
export const isBuilt = (path: string, tree: string[]): boolean =>
  BUILT_FILE.test(path) &&
  foldersOf(path).some(
    ({ name, parent }) =>
      name === 'dist' &&
      contains(tree, parent, ['package.json']) &&
      contains(tree, parent, ['src', 'source', 'lib', 'tsconfig.json']) &&
      !(contains(tree, `${parent}dist/`, ['package.json']) && contains(tree, `${parent}dist/`, ['src'])),
  )
