import { isTestPath } from '../domain/paths.ts'
import type { FileTree } from './file-tree.ts'

/** A folder that a tool fills. Its name only raises the question; the files in and beside it answer it. */
interface ToolFolder {
  names: string[]
  /** What the tool writes there, as a path from the folder. Anything, if absent. */
  content?: RegExp
  /** One of these is evidence: the tool's manifest beside the folder, or its own record inside. */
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
/** Only package managers lay out paths like these: npm's and Go's at the root, and a Python environment's anywhere. */
const TOOL_LAYOUT =
  /^node_modules\/[^/]+\/|^vendor\/[^/]+\.(com|org|net|io|in|dev)\/.+\.go$|(^|\/)lib\/(python[\d.]+\/)?site-packages\//
const BUILT_FILE = /\.([cm]?js|css|html|map|d\.[cm]?ts)$|\/licenses\.txt$/

interface Folder {
  name: string
  parent: string
  path: string
}

/** From the root down, in lower case. */
function foldersOf(path: string): Folder[] {
  let parent = ''
  return path
    .toLowerCase()
    .split('/')
    .slice(0, -1)
    .map(name => ({ name, parent, path: (parent += `${name}/`) }))
}

/** Whether a package manager installed the file. In tests such folders are fixtures, which people write. */
export function isInstalled(path: string, tree: FileTree): boolean {
  const lower = path.toLowerCase()
  const isFilledBy = (folder: Folder, { names, content, beside = [], inside = [] }: ToolFolder): boolean =>
    names.includes(folder.name) &&
    (content?.test(lower.slice(folder.path.length)) ?? true) &&
    (tree.holds(folder.parent, beside) || tree.holds(folder.path, inside)) &&
    !isTestPath(`${path.slice(0, folder.parent.length)}_`)
  return TOOL_LAYOUT.test(lower) || foldersOf(path).some(folder => TOOL_FOLDERS.some(tool => isFilledBy(folder, tool)))
}

/** What a JavaScript package builds into `dist/` from sources beside it. */
export const isBuilt = (path: string, tree: FileTree): boolean =>
  BUILT_FILE.test(path) &&
  foldersOf(path).some(
    ({ name, parent }) =>
      name === 'dist' &&
      tree.holds(parent, ['package.json']) &&
      tree.holds(parent, ['src', 'source', 'lib', 'tsconfig.json']) &&
      !(tree.holds(`${parent}dist/`, ['package.json']) && tree.holds(`${parent}dist/`, ['src'])),
  )
