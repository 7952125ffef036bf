const trees = new WeakMap<string[], FileTree>()

/** The paths of one commit, for asking what stands beside a file. */
export class FileTree {
  readonly #paths: string[]
  #folders: Map<string, Set<string>> | undefined

  private constructor(paths: string[]) {
    this.#paths = paths
  }

  /** A snapshot always gives the same list, so each commit is indexed once. */
  static of(paths: string[]): FileTree {
    const tree = trees.get(paths) ?? new FileTree(paths)
    trees.set(paths, tree)
    return tree
  }

  /** Whether a folder has an entry with one of these names, all in lower case. A folder ends with a slash; the root is empty. */
  holds(folder: string, names: string[]): boolean {
    const entries = (this.#folders ??= this.#index()).get(folder)
    return names.some(name => entries?.has(name))
  }

  #index(): Map<string, Set<string>> {
    const folders = new Map<string, Set<string>>()
    for (const path of this.#paths) {
      let folder = ''
      for (const step of path.toLowerCase().split('/')) {
        folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(step))
        folder += `${step}/`
      }
    }
    return folders
  }
}
