import { createSyntax } from '../../src/adapters/syntax/tree-sitter.ts'
import { planReview } from '../../src/app/plan-review.ts'
import { withLocalChange } from '../../src/cli/local/change.ts'
import type { Settings } from '../../src/config/settings.ts'
import { lookupTools } from '../../src/review/tools/lookup-tools.ts'
import type { ToolContext } from '../../src/review/tools/shared.ts'
import { GIT_ENV } from './repo.ts'

type LookUp = (tool: string, input: object) => Promise<string>

const syntax = createSyntax()

/** Plans a review of a local change, and lets `use` call its look-up tools as a model would. */
export function withLookups<Result>(
  flags: { repo: string; to?: string },
  use: (lookUp: LookUp, context: ToolContext) => Promise<Result>,
  given: Partial<Settings> = {},
): Promise<Result> {
  const env = { ...GIT_ENV, HOME: '/nonexistent' }
  return withLocalChange(flags, { model: 'm', ...given }, env, async (source, settings) => {
    const context = { ...(await planReview(source, settings)), syntax, contextWindow: 128_000 }
    const tools = lookupTools(context)
    return use(async (tool, input) => (await tools.find(({ spec }) => spec.name === tool)!.run(input)).text, context)
  })
}
