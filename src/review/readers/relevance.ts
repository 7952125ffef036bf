import type { Bundle } from '../../domain/bundle.ts'
import { type Lens, LENSES } from '../../domain/finding.ts'

/** Not `.txt` or `.mdx`, which can be a build file or hold components. */
const DOCUMENT = /\.(md|rst|adoc)$/i
/** A document can give a wrong or unsafe command. */
const FOR_DOCUMENTS: Lens[] = ['bugfix', 'security', 'documentation']

/** Every lens, unless the bundle holds only documents. No list of words tells which code is slow, or needs a log. */
export function relevantLenses({ parts }: Bundle): Lens[] {
  if (!parts.every(({ file }) => DOCUMENT.test(file.path))) return [...LENSES]
  const askedFor = parts.flatMap(part => part.rules.flatMap(rule => (rule.tier === 'built-in' ? [] : rule.lens)))
  return LENSES.filter(lens => FOR_DOCUMENTS.includes(lens) || askedFor.includes(lens))
}
