// Checks the findings that a coding agent hands in, and says how to mend those that cannot be taken as they are.
import { getOrCreate } from '../../domain/collections.ts'
import type { Claim } from '../../domain/finding.ts'
import { hasMask } from '../../domain/secrets.ts'
import { anchorClaim, locatorFor } from '../../findings/anchor.ts'
import type { Locator } from '../../findings/locate.ts'
import { clip, oneLine } from '../../report/text.ts'
import { readClaim, type UnreadClaim } from '../replies/claims.ts'
import type { ReviewContext } from '../review-context.ts'

const MAX_NAME_LENGTH = 120

/** An agent reads the real files, so its words may hold secrets. `path` is the file that they are about. */
export type Masker = (text: string, path?: string) => Promise<string>

interface Sources extends Pick<ReviewContext, 'files' | 'head' | 'isWithheld'> {
  /** The files under review. */
  paths: string[]
  mask: Masker
}

export interface CheckedClaims {
  /** Every finding that could be read, including those with a problem. */
  claims: Claim[]
  /** For each finding that must be mended: its position, what is wrong, and the cure. */
  problems: string[]
}

const isUnread = (read: Claim | UnreadClaim): read is UnreadClaim => 'problem' in read

/** Returns a function that masks a claim, gives it the path at which its quote stands, and lists what is wrong. */
function claimChecker(sources: Sources): (given: Claim) => Promise<{ claim: Claim; problem?: string }> {
  const { paths, mask, isWithheld } = sources
  const locators = new Map<string, Promise<Locator | undefined>>()
  const open = (path: string): Promise<Locator | undefined> =>
    getOrCreate(locators, path, () => locatorFor(path, sources))
  return async given => {
    // The quote is never printed. It is masked only so that it matches a line that holds a secret.
    const maskedQuote = await mask(given.quote, given.path)
    const isFoundMasked =
      hasMask(maskedQuote) && (await anchorClaim({ ...given, quote: maskedQuote }, paths, open)).finding.code !== ''
    const quote = isFoundMasked ? maskedQuote : given.quote
    const { finding, fileExists } = await anchorClaim({ ...given, quote }, paths, open)
    const { path } = finding
    const [title, message] = [await mask(given.title, path), await mask(given.message, path)]
    const claim = {
      ...given,
      path,
      quote,
      title,
      message,
      suggestion: given.suggestion && (await mask(given.suggestion, path)),
    }
    if (finding.code !== '') return { claim }
    if (isWithheld(path))
      return { claim, problem: `${path} is excluded or may hold secrets. Remove the finding, and tell the user of it.` }
    if (!fileExists) return { claim, problem: `There is no file ${path}. Give \`path\` as the brief shows it.` }
    const cause = quote.trim() === '' ? '`quote` is missing.' : `\`quote\` is not in ${path}.`
    return { claim, problem: `${cause} Copy a line of its code exactly, or remove the finding if that code is gone.` }
  }
}

export async function checkClaims(items: unknown[], sources: Sources): Promise<CheckedClaims> {
  const check = claimChecker(sources)
  const result: CheckedClaims = { claims: [], problems: [] }
  for (const [index, item] of items.entries()) {
    const read = readClaim(item)
    const readable = isUnread(read) ? read.provisional : read
    const checked = readable && (await check(readable))
    if (checked && sources.paths.length > 0) result.claims.push(checked.claim)
    const problems = [
      isUnread(read) && `It is malformed: ${read.problem}. Write it in the form that the brief gives.`,
      checked?.problem,
      sources.paths.length === 0 && 'This change has no file to review. Select the same change as for the brief.',
    ].filter(Boolean)
    if (problems.length === 0) continue
    const words = read.title ?? (isUnread(read) ? read.texts.join(' ') : '')
    const name = words && ` ("${clip(oneLine(await sources.mask(words, checked?.claim.path)), MAX_NAME_LENGTH)}")`
    result.problems.push(`Mend finding ${index + 1}${name}. ${problems.join(' ')}`)
  }
  return result
}
