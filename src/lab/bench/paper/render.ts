import { table } from '../../../report/table.ts'
import { counted, numeral } from '../../../report/text.ts'
import { ALL, type PaperScores } from './scores.ts'

const HEADER = ['Category', 'Run', 'Rows', 'BLEU-4', 'ROUGE-L', 'METEOR', 'SBERT', 'Accuracy']

const percent = (share: number | null | undefined): string =>
  typeof share === 'number' ? (share * 100).toFixed(1) : '-'

export function renderPaperScores({ rows, majority, runs }: PaperScores): string {
  const lines = (runs[0]?.groups ?? []).flatMap(({ group, rows: count }, index) => [
    ...runs.map(({ name, groups }) => {
      const { bleu, rougeL, meteor, sbert, accuracy } = groups[index] ?? {}
      return [group, name, numeral(count), ...[bleu, rougeL, meteor, sbert, accuracy].map(percent)]
    }),
    ...(group === ALL
      ? [[group, `always ${majority.category}`, numeral(rows), '-', '-', '-', '-', percent(majority.accuracy)]]
      : []),
  ])
  const notes = runs.flatMap(({ name, unanswered, undecided }) => [
    unanswered > 0 && `${name}: ${counted(unanswered, 'row')} with no answer, scored as zero.`,
    undecided > 0 && `${name}: ${counted(undecided, 'row')} on which the critic gave no verdict, scored as zero.`,
  ])
  return `${[table([HEADER, ...lines], 2), ...notes.filter(Boolean)].join('\n')}\n`
}
