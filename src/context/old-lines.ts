import { changedLines, type Hunk, type LineRange } from '../domain/change.ts'

/** Adjacent changed lines. Each end is the first line after them. */
type ChangedBlock = Record<'oldStart' | 'oldEnd' | 'newStart' | 'newEnd', number>

function runsOf(hunks: Hunk[]): ChangedBlock[] {
  const runs: ChangedBlock[] = []
  for (const { kind, oldLine, newLine } of changedLines(hunks)) {
    let run = runs.at(-1)
    if (run?.oldEnd !== oldLine || run.newEnd !== newLine) {
      run = { oldStart: oldLine, oldEnd: oldLine, newStart: newLine, newEnd: newLine }
      runs.push(run)
    }
    run[kind === 'added' ? 'newEnd' : 'oldEnd']++
  }
  return runs
}

/**
 * The lines of the old file that became these lines of the new one, or that they replaced. If all were added and
 * replace nothing, the range is empty: it starts after them and ends before them.
 */
export function oldRangeOf(hunks: Hunk[], { startLine, endLine }: LineRange): LineRange {
  const runs = runsOf(hunks)
  const [first, last] = [startLine, endLine].map(line => runs.findLast(run => run.newStart <= line))
  const moved = (line: number, run: ChangedBlock | undefined): number => (run ? line + run.oldEnd - run.newEnd : line)
  return {
    startLine:
      first && (startLine < first.newEnd || startLine === first.newStart) ? first.oldStart : moved(startLine, first),
    endLine: last && endLine < last.newEnd ? last.oldEnd - 1 : moved(endLine, last),
  }
}
