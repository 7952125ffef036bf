import { getOrCreate } from '../../domain/collections.ts'
import { type Rule, TIERS } from '../../domain/rule.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { shorten } from './text.ts'

/** The cost of the words that introduce a rule in the prompt. */
const HEADING_TOKENS = 40
/** A rule that would be shortened to less than this is left out. */
const MIN_SHORTENED_TOKENS = 200
/** The cost of the system prompt and the tool definitions. */
const FIXED_TOKENS = 3200
/** The built-in rules for any one file fit in this many tokens. */
const MIN_BUILT_IN_TOKENS = 900

/** The team's rules get a quarter of the context window, or less if it is tiny. Built-in rules are budgeted apart. */
export const budgetFor = ({ tier }: Rule, contextWindow: number): number =>
  tier === 'built-in'
    ? Math.max(contextWindow / 16, MIN_BUILT_IN_TOKENS)
    : Math.floor(Math.min(contextWindow / 4, (contextWindow - FIXED_TOKENS) / 2))

const sizes = new WeakMap<Rule, number>()

const headingTokens = ({ source, scope = '' }: Rule): number => HEADING_TOKENS + estimateTokens(`${source} ${scope}`)

const ruleTokens = (rule: Rule): number =>
  getOrCreate(sizes, rule, () => headingTokens(rule) + estimateTokens(rule.text))

/** Keeps the rules that fit in one request, in the order given. */
export function rulesWithinBudget(rules: Rule[]): Rule[] {
  const used = { builtIn: 0, team: 0 }
  return rules.filter(rule => {
    const kind = rule.tier === 'built-in' ? 'builtIn' : 'team'
    if (used[kind] + ruleTokens(rule) > (rule.budget ?? Infinity)) return false
    used[kind] += ruleTokens(rule)
    return true
  })
}

/** Cached so that files with the same room get the same rule object, which lets them share a request. */
const shortVersions = new WeakMap<Rule, Map<number, Rule>>()

function shortVersion(rule: Rule, tokens: number): Rule {
  const versions = getOrCreate(shortVersions, rule, () => new Map())
  return getOrCreate(versions, tokens, () => ({ ...rule, text: shorten(rule.text, tokens), cut: true }))
}

/** Shortens the first team rule that does not fit, so that it fills the room that the other rules leave. */
function shortenToFit(rules: Rule[]): Rule[] {
  const team = rules.filter(rule => rule.tier !== 'built-in')
  const whole = new Set(rulesWithinBudget(team))
  const first = team.find(rule => !whole.has(rule))
  if (first?.budget === undefined) return rules
  const room = [...whole].reduce((left, rule) => left - ruleTokens(rule), first.budget - headingTokens(first))
  return room < MIN_SHORTENED_TOKENS ? rules : rules.with(rules.indexOf(first), shortVersion(first, room))
}

/** Collects the rules for a path from the highest tier down. A rule can hide the tiers below its own. */
export function rulesFor(path: string, rules: Rule[]): Rule[] {
  const chosen: Rule[] = []
  for (const tier of TIERS) {
    const hidden = chosen.some(rule => rule.hides === 'lower' || (rule.hides && tier !== 'built-in'))
    if (hidden) continue
    const matching = rules.filter(rule => rule.tier === tier && rule.appliesTo(path))
    const isCovered = matching.some(rule => !rule.fallback && !rule.forAssistants)
    chosen.push(...matching.filter(rule => !(rule.fallback && isCovered)))
  }
  return shortenToFit(chosen.filter(rule => rule.text !== ''))
}
