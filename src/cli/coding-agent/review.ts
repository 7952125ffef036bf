// The two steps of a coding agent's review, for the commands and the MCP server.
import { createSyntax } from '../../adapters/syntax/tree-sitter.ts'
import { briefPart, type BriefRequest, settingsForAgent } from '../../app/coding-agent/brief.ts'
import { type AgentReview, reviewFindings } from '../../app/coding-agent/review-findings.ts'
import type { Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Submission } from '../../findings/findings-file.ts'
import { type ChangeFlags, planLocally, withLocalChange } from '../local/change.ts'
import { lastReview, saveLastReview, storeFor } from '../local/last-review.ts'

function checkedSettings(given: Partial<Settings>): Partial<Settings> {
  if (given.shard) throw new UsageError("A coding agent's review cannot be sharded. Leave out --shard.")
  return settingsForAgent(given)
}

export const briefLocally = (
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
  request: BriefRequest,
): Promise<string> =>
  withLocalChange(flags, checkedSettings(given), env, async (source, settings) => {
    const last = request.read?.length ? lastReview(source.root, env) : undefined
    const handedIn = last?.byAgent ? last : undefined
    return briefPart(await planLocally(source, settings), settings, createSyntax(), { ...request, handedIn })
  })

export const reviewFindingsLocally = (
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
  submission: Submission,
): Promise<AgentReview & { settings: Settings }> =>
  withLocalChange(flags, checkedSettings(given), env, async (source, settings) => {
    const review = await reviewFindings(
      source,
      await planLocally(source, settings),
      settings,
      createSyntax(),
      submission,
    )
    // This is what `fix` reads. No later review reuses it.
    saveLastReview(source.root, storeFor(env), review.report)
    return { ...review, settings }
  })
