import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server'
import pLimit from 'p-limit'
import { paragraphs } from '../../agent/prompt.ts'
import { hasFailure, renderFixResult } from '../../app/fix.ts'
import { VERSION } from '../../assets.ts'
import type { Settings } from '../../config/settings.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { Report } from '../../domain/report.ts'
import { renderMarkdown } from '../../report/markdown.ts'
import { EXIT, failureOf } from '../../report/merge-gate.ts'
import { safeLine } from '../../report/sanitize.ts'
import { progressLine, servicesFor } from '../../shell/wiring.ts'
import { briefLocally, reviewFindingsLocally } from '../coding-agent/review.ts'
import { fixLocally } from '../fix.ts'
import { type ChangeFlags, planLocally, withLocalChange } from '../local/change.ts'
import { reviewLocally } from '../local/review.ts'
import { log } from '../options.ts'
import { LongResults, MAX_RESULT_BYTES, textResult, withProgress } from './results.ts'
import * as tools from './tools.ts'

const MAX_CALLS_AT_ONCE = 4
const NO_MODEL_ADVICE =
  'No model is set up for Plumbline. Review with brief and submit_findings, or ask the user to set PLUMBLINE_MODEL and PLUMBLINE_API_KEY for this server.'

/** The client's model chooses `repo`, so it may name only a folder that the user has opened to the server. */
function folderInside(root: string, repo: string | undefined): string {
  if (!repo) return root
  const folder = path.resolve(root, repo)
  const asFolder = (name: string): string => path.join(realpathSync(name), path.sep)
  if (existsSync(folder) && asFolder(folder).startsWith(asFolder(root))) return folder
  throw new UsageError(`\`repo\` must be a folder inside ${path.resolve(root)}. For another, start a server there.`)
}

const textOf = (report: Report, settings: Settings): string => {
  const failure = failureOf(report, settings)
  return paragraphs(failure?.code === EXIT.failOn && safeLine(failure.message), renderMarkdown(report))
}

/** Standard output belongs to the protocol, so nothing that a tool calls may print there. */
export function createServer(root: string, given: Partial<Settings>, env: NodeJS.ProcessEnv): McpServer {
  const server = new McpServer({ name: 'plumbline', version: VERSION }, { instructions: tools.INSTRUCTIONS })
  const results = new LongResults()
  // Reviews take turns, so that the second of two alike is answered from the cache. Other calls do not wait for them.
  const [reviews, others] = [pLimit(1), pLimit(MAX_CALLS_AT_ONCE)]
  const run = (limit: typeof others, { mcpReq }: ServerContext, work: () => Promise<CallToolResult>) =>
    limit(() => {
      mcpReq.signal.throwIfAborted()
      return work()
    }).catch((error: unknown) => textResult(results.part(safeLine(messageOf(error))), true))
  // Models send an empty string for an argument that they leave out.
  const flagsOf = ({ repo, from, to, staged }: tools.ChangeArguments): ChangeFlags => ({
    repo: folderInside(root, repo),
    from: from || undefined,
    to: to || undefined,
    staged,
  })

  server.registerTool('brief', tools.BRIEF, (input, call) =>
    run(others, call, async () => {
      const request = { part: String(input.part || 1), read: input.read, size: MAX_RESULT_BYTES }
      return textResult(await briefLocally(flagsOf(input), given, env, { ...request, wording: tools.BRIEF_WORDING }))
    }),
  )

  server.registerTool('submit_findings', tools.SUBMIT_FINDINGS, (input, call) =>
    run(others, call, async () => {
      const { report, problems, settings } = await reviewFindingsLocally(flagsOf(input), given, env, input)
      return textResult(results.part(textOf(report, settings)), problems.length > 0 || report.status === 'failed')
    }),
  )

  server.registerTool('review', tools.REVIEW, (input, call) =>
    withProgress(call, setStatus =>
      run(reviews, call, () =>
        withLocalChange(flagsOf(input), given, env, async (source, settings) => {
          if (!settings.model) throw new UsageError(NO_MODEL_ADVICE)
          const report = await reviewLocally(source, await planLocally(source, settings), settings, env, {
            ...servicesFor(settings, env),
            signal: call.mcpReq.signal,
            onProgress: progress => setStatus(progressLine(progress)),
            onRetry: log,
          })
          return textResult(results.part(textOf(report, settings)), report.status === 'failed')
        }),
      ),
    ),
  )

  server.registerTool('fix', tools.FIX, ({ repo, ids }, call) =>
    run(others, call, async () => {
      const result = await fixLocally({ repo: folderInside(root, repo) }, ids, env)
      return textResult(results.part(renderFixResult(result)), hasFailure(result))
    }),
  )

  server.registerTool('read_more', tools.READ_MORE, ({ part }) => textResult(results.more(part)))
  return server
}
