import { UsageError } from '../../domain/errors.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { formatNumber, pluralize, table } from '../../report/text.ts'
import { CATEGORIES, NO_CHOICE } from '../../review/readers/revagent.ts'
import { type Adapter, ADAPTERS, commentatorCorpus, criticCorpus, type TrainingExample } from './corpora.ts'
import { firstOfEachLabel, labelOf, type Sample, shuffled, split, type Split, withLabel } from './samples.ts'

interface SizeLimits {
  /** The most tokens of code and comment in a row. */
  maxLength: number
  /** The most training rows of each category. */
  maxRows?: number | undefined
}

export interface TrainingPlan extends Split {
  /** Adapters with no training examples are absent. */
  corpora: Map<Adapter, TrainingExample[]>
  /** What was left out, and why. */
  notes: string[]
}

const leftOut = (count: number, why: string): string[] =>
  count > 0 ? [`Left out ${pluralize(count, 'row')} ${why}`] : []

export function planTraining(rows: Sample[], { maxLength, maxRows }: SizeLimits): TrainingPlan {
  const labelled = rows.filter(labelOf)
  if (!labelled.some(row => row.verdict !== 'dismissed')) {
    throw new UsageError(
      `No row has a comment in one of ${CATEGORIES.join(', ')}. Add a \`category\` column, or let \`plumbline learn\` sort the rows.`,
    )
  }
  // The size limits apply after the split, so that no flag moves a row between the training and test sets.
  const whole = split(labelled)
  const fits = (row: Sample): boolean => estimateTokens(`${row.code}\n${row.comment}`) <= maxLength
  const [train, test] = [whole.train.filter(fits), whole.test.filter(fits)]
  const selected = firstOfEachLabel(train, maxRows)

  const corpora = new Map<Adapter, TrainingExample[]>()
  const distinct = whole.train.length + whole.test.length
  const notes = [
    ...leftOut(rows.length - labelled.length, 'in none of the five categories.'),
    ...leftOut(labelled.length - distinct, 'given more than once.'),
    ...leftOut(distinct - train.length - test.length, `of over ${maxLength} tokens (--max-length).`),
  ]
  for (const category of CATEGORIES) {
    const examples = commentatorCorpus(category, selected)
    const cause =
      withLabel(whole.train, category).length > 0
        ? `Every ${category} training row is over --max-length`
        : `The data has no ${category} comment to train on`
    if (examples.length > 0) corpora.set(category, examples)
    else notes.push(`${cause}, so that lens gets no adapter and the critic will not learn to choose it.`)
  }
  if (corpora.size === 0) throw new UsageError(`Every training row is over ${maxLength} tokens. Raise --max-length.`)

  const examples = criticCorpus(shuffled(selected), train)
  if (new Set(examples.map(example => example.answer)).size > 1) corpora.set('critic', examples)
  else notes.push('The critic gets no adapter: with one category, it has no choice to learn.')
  if (withLabel(selected, NO_CHOICE).length === 0)
    notes.push('No training row is dismissed or says "No comment.", so the adapters will comment on every hunk.')
  return { train, test, corpora, notes }
}

export function renderPlan(plan: TrainingPlan): string {
  const rows = ADAPTERS.map(adapter => {
    const inSplit = [plan.train, plan.test].map(part => (adapter === 'critic' ? part : withLabel(part, adapter)).length)
    return [adapter, ...[...inSplit, plan.corpora.get(adapter)?.length ?? 0].map(formatNumber)]
  })
  const silent = [plan.train, plan.test].map(part => formatNumber(withLabel(part, NO_CHOICE).length))
  const header = ['', 'Training rows', 'Test rows', 'Examples']
  return [table([header, ...rows.toSpliced(-1, 0, ['no comment', ...silent, ''])]), ...plan.notes].join('\n')
}
