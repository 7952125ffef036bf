import { createHash } from 'node:crypto'
import type { ForgeMarkup } from '../../domain/forge.ts'
import { encodePath } from '../../domain/paths.ts'

/** GitHub shows these rendered, without line anchors, unless asked for the source. */
const RENDERED_FILE = /\.(md|mdx|markdown|rst|adoc|asciidoc|org|textile|csv|tsv|svg|ipynb)$/i

/** `repositoryUrl` is an address such as `https://github.com/owner/name`. */
export const githubMarkup = (repositoryUrl: string): ForgeMarkup => ({
  commitUrl: commit => `${repositoryUrl}/commit/${commit}`,
  linesUrl({ path, side, startLine, endLine }, { base, head }) {
    // The file may have had another name in the base, so removed lines link to the diff, which uses the new name.
    if (side === 'LEFT') {
      const anchor = `diff-${createHash('sha256').update(path).digest('hex')}L${startLine}`
      return `${repositoryUrl}/compare/${base}...${head}#${anchor}`
    }
    const lines = `L${startLine}${endLine > startLine ? `-L${endLine}` : ''}`
    return `${repositoryUrl}/blob/${head}/${encodePath(path)}${RENDERED_FILE.test(path) ? '?plain=1' : ''}#${lines}`
  },
  suggestionInfo: () => 'suggestion',
  newFileUrl: (branch, { path, text }) =>
    `${repositoryUrl}/new/${encodePath(branch)}?filename=${encodePath(path)}&value=${encodePath(text)}`,
})
