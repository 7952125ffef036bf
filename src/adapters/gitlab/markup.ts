import { createHash } from 'node:crypto'
import type { ForgeMarkup } from '../../domain/forge.ts'
import { encodePath } from '../../domain/paths.ts'

/** GitLab silently cuts a longer range to this, and would then replace the wrong lines. */
const MAX_LINES_ABOVE = 100

/** How GitLab names a file in a diff's anchors and line codes. */
export const fileHash = (path: string): string => createHash('sha1').update(path).digest('hex')

/** `projectUrl` is an address such as `https://gitlab.com/group/name`. */
export const gitlabMarkup = (projectUrl: string): ForgeMarkup => ({
  commitUrl: commit => `${projectUrl}/-/commit/${commit}`,
  linesUrl({ path, side, startLine, endLine }, { base, head }) {
    // The file may have had another name in the base, so removed lines link to the diff, which uses the new name.
    if (side === 'LEFT') return `${projectUrl}/-/compare/${base}...${head}#${fileHash(path)}`
    // Without `plain`, GitLab renders files such as Markdown, which then have no line anchors.
    return `${projectUrl}/-/blob/${head}/${encodePath(path)}?plain=1#L${startLine}${endLine > startLine ? `-${endLine}` : ''}`
  },
  // A comment is attached to the last of its lines.
  suggestionInfo: ({ startLine, endLine }) =>
    endLine - startLine <= MAX_LINES_ABOVE ? `suggestion:-${endLine - startLine}+0` : undefined,
  newFileUrl: (branch, { path, text }) =>
    `${projectUrl}/-/new/${encodePath(branch)}?file_name=${encodePath(path)}&content=${encodePath(text)}`,
})
