import { clipLine } from '../../context/numbered-diff.ts'
import { changesCode, type DiffLine } from '../../domain/change.ts'
import type { Claim } from '../../domain/finding.ts'
import type { Reader } from '../pass.ts'
import { titleFrom } from '../replies/claims.ts'
import { type ProposedComment, deliberate } from './revagent.ts'

/** A new file is one hunk, and far longer than those that commentators learn from. */
const MAX_HUNK_LINES = 60
const SIGNS = { added: '+', removed: '-', context: ' ' }

function splitEvenly(lines: DiffLine[]): DiffLine[][] {
  const count = Math.ceil(lines.length / MAX_HUNK_LINES)
  const size = Math.ceil(lines.length / count)
  return Array.from({ length: count }, (_, index) => lines.slice(index * size, (index + 1) * size))
}

/** The paper's comments have no line or severity: each goes on the hunk's changed lines, and only a bug goes inline. */
function claimOn(path: string, lines: DiffLine[], { category, comment }: ProposedComment): Claim {
  const withCode = lines.filter(changesCode)
  const added = withCode.filter(line => line.kind === 'added')
  const [first] = added.length > 0 ? added : withCode
  return {
    path,
    startLine: first?.newLine ?? 1,
    endLine: (added.at(-1) ?? first)?.newLine ?? 1,
    quote: first?.text ?? '',
    lens: category,
    severity: category === 'bugfix' ? 'medium' : 'low',
    title: titleFrom(comment),
    message: comment,
  }
}

/** RevAgent: five commentators and a critic for each hunk. */
export const readByHunk: Reader = async (context, { bundle }) => {
  const hunks = bundle.parts.flatMap(({ file: { path }, hunks }) =>
    hunks
      .flatMap(hunk => splitEvenly(hunk.lines))
      .filter(lines => lines.some(changesCode))
      .map(lines => ({ path, lines })),
  )
  const results = await Promise.all(
    hunks.map(async ({ path, lines }) => {
      const text = lines.map(line => SIGNS[line.kind] + clipLine(line.text)).join('\n')
      const { candidates, selected, failure } = await deliberate(context, text)
      // Without a verdict, no comment has been rejected.
      const kept = selected ? [selected] : failure ? candidates : []
      return {
        claims: kept.map(comment => claimOn(path, lines, comment)),
        rejected: candidates
          .filter(comment => !kept.includes(comment))
          .map(comment => ({ claim: claimOn(path, lines, comment), reason: 'Not selected by the critic.' })),
        failure,
      }
    }),
  )
  return {
    claims: results.flatMap(result => result.claims),
    rejected: results.flatMap(result => result.rejected),
    summary: '',
    seenPaths: [],
    failure: results.find(result => result.failure)?.failure,
  }
}
