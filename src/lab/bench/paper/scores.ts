import type { Measurer, Measures, Pair } from '../../../domain/measures.ts'
import { formatNumber, pluralize, table } from '../../../report/text.ts'
import { NO_CHOICE } from '../../../review/readers/revagent.ts'
import { CRITIC_LABELS, labelOf, type Sample, withLabel } from '../../train/samples.ts'
import type { Answer, Answers } from './answers.ts'

/** The group that scores each row with the comment from its true category, as a perfect critic would choose. */
const IDEAL_CRITIC = 'ideal critic'
const HEADER = ['Category', 'Run', 'Rows', 'BLEU-4', 'ROUGE-L', 'METEOR', 'SBERT', 'Accuracy']

export const ALL = 'all'

interface PaperRunScores {
  name: string
  /** Rows that were never answered, and rows on which the critic gave no verdict. Both score zero. */
  unanswered: number
  undecided: number
  groups: ({ group: string; rows: number } & Partial<Measures>)[]
}

interface PaperScores {
  version: 1
  rows: number
  /** The accuracy of always naming the most common category. */
  majority: { category: string; accuracy: number }
  runs: PaperRunScores[]
}

function pairOf(row: Sample, answer: Answer | undefined, chosen: string | undefined): Pair {
  const category = labelOf(row) ?? NO_CHOICE
  return {
    reference: category === NO_CHOICE ? '' : row.comment,
    category,
    comment: answer?.candidates.find(candidate => candidate.category === chosen)?.comment ?? '',
    chosen: chosen ?? '',
  }
}

function groupsOf(rows: Sample[], answers: (Answer | undefined)[]): { group: string; pairs: Pair[] }[] {
  const pairs = rows.map((row, index) => pairOf(row, answers[index], answers[index]?.chosen))
  return [
    { group: ALL, pairs },
    ...CRITIC_LABELS.map(group => ({ group, pairs: pairs.filter(pair => pair.category === group) })),
    { group: IDEAL_CRITIC, pairs: rows.map((row, index) => pairOf(row, answers[index], labelOf(row))) },
  ].filter(group => group.pairs.length > 0)
}

/** Scores every run on every row, so that no run gains by skipping hard rows. */
export async function scorePaper(
  rows: Sample[],
  names: string[],
  stored: Answers,
  measure: Measurer,
): Promise<PaperScores> {
  const runs = names.map(name => {
    const answers = rows.map(row => stored.read(name, row.code))
    return { name, answers, groups: groupsOf(rows, answers) }
  })
  const groups = runs.flatMap(run => run.groups)
  const measures = await measure(groups.map(({ pairs }) => pairs))
  const majority = CRITIC_LABELS.map(category => ({
    category,
    accuracy: withLabel(rows, category).length / rows.length,
  })).reduce((best, other) => (other.accuracy > best.accuracy ? other : best))
  return {
    version: 1,
    rows: rows.length,
    majority,
    runs: runs.map(run => ({
      name: run.name,
      unanswered: run.answers.filter(answer => !answer).length,
      undecided: run.answers.filter(answer => answer && !answer.chosen).length,
      groups: run.groups.map(one => ({
        group: one.group,
        rows: one.pairs.length,
        ...measures[groups.indexOf(one)],
        ...(one.group === IDEAL_CRITIC && { accuracy: undefined }),
      })),
    })),
  }
}

const percent = (share: number | null | undefined): string =>
  typeof share === 'number' ? (share * 100).toFixed(1) : '-'

function tableRow(group: string, run: string, rows: number, measures: Partial<Measures> = {}): string[] {
  const { bleu, rougeL, meteor, sbert, accuracy } = measures
  return [group, run, formatNumber(rows), ...[bleu, rougeL, meteor, sbert, accuracy].map(percent)]
}

export function renderPaperScores({ rows, majority, runs }: PaperScores): string {
  const lines = (runs[0]?.groups ?? []).flatMap(({ group, rows: count }, index) => [
    ...runs.map(({ name, groups }) => tableRow(group, name, count, groups[index])),
    ...(group === ALL ? [tableRow(group, `always ${majority.category}`, rows, { accuracy: majority.accuracy })] : []),
  ])
  const notes = runs.flatMap(({ name, unanswered, undecided }) => [
    unanswered > 0 && `${name}: ${pluralize(unanswered, 'row')} with no answer, scored as zero.`,
    undecided > 0 && `${name}: ${pluralize(undecided, 'row')} on which the critic gave no verdict, scored as zero.`,
  ])
  return `${[table([HEADER, ...lines], 2), ...notes.filter(Boolean)].join('\n')}\n`
}
