import type { Memory } from '../../../domain/example.ts'
import { Bm25 } from '../../../memory/bm25.ts'
import { shortened } from '../../../review/readers/revagent.ts'
import { overlapKeys, type Sample } from '../../train/split.ts'

const SHOTS = 3

/** An example that shares its hunk or its comment with a test row would give the answer away. */
export function withoutOverlap(test: Sample[], examples: Sample[]): Sample[] {
  const held = new Set(test.flatMap(overlapKeys))
  return examples.filter(example => !overlapKeys(example).some(key => held.has(key)))
}

/** As in the paper, the nearest three of the category however far they are. A review's memory is choosier. */
export function fewShotMemory(samples: Sample[]): Memory {
  const examples = samples.flatMap(({ code, comment, lens, verdict }) =>
    lens ? [{ code, comment: shortened(comment), lens, verdict }] : [],
  )
  const index = new Bm25(examples, example => example.code)
  return { recall: (code, lens) => index.nearest(code, SHOTS, example => example.lens === lens) }
}
