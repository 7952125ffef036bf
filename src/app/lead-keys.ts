// A file's key ends with the ids of its leads, so that a new lead has the file reviewed again.
import type { Lead } from '../domain/lead.ts'
import { pathId, type PriorReview } from '../domain/prior-review.ts'

export const keyWithLeads = (key: string, leads: Lead[] = []): string =>
  [key, ...leads.map(lead => lead.id).sort()].join('.')

/**
 * A file keeps its earlier key if it has only lost leads. Otherwise a run without the linters, such as one that a
 * comment starts, would review it again, and so would the next run with them.
 */
export function keepKeysOfLostLeads(files: { file: { path: string }; key: string }[], prior: PriorReview): void {
  for (const planned of files) {
    const earlier = prior.keys[pathId(planned.file.path)]?.split('.')
    if (earlier && planned.key.split('.').every(part => earlier.includes(part))) planned.key = earlier.join('.')
  }
}
