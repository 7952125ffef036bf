import type { Command } from 'commander'
import { z } from 'zod'
import { writeOutput } from '../adapters/files.ts'
import { collectStats } from '../app/stats.ts'
import { count } from '../config/values.ts'
import { EXIT } from '../report/merge-gate.ts'
import { statsAsMarkdown, statsAsText } from '../report/stats/render.ts'
import { pluralize } from '../report/text.ts'
import { asJson, cancellation } from '../shell/wiring.ts'
import { addForgeFlags, connectForge, locateForge, withTokenAdvice } from './forge/open-forge.ts'
import { requireToken } from './forge/server.ts'
import { addOutputFlags, checkedFlags, log, print, repoFlag } from './options.ts'
import { withRepository } from './repository.ts'

const FORMATS = { text: statsAsText, json: asJson, markdown: statsAsMarkdown }
/** An hourly rate limit is waited out, because nobody is waiting for a scheduled job. */
const MAX_WAIT_MS = 65 * 60_000
const PROGRESS_EVERY = 100

const flagsSchema = z.object({
  repo: z.string(),
  remote: z.string().optional(),
  postedBy: z.string().optional(),
  since: z.iso.date('a date like 2025-03-14').optional(),
  max: count(1),
  format: z.enum(['text', 'json', 'markdown']),
  output: z.string().optional(),
})

async function runStats(flags: z.output<typeof flagsSchema>, env: NodeJS.ProcessEnv): Promise<void> {
  const { server, repository } = await withRepository(flags.repo, env, {}, ({ git }) =>
    locateForge(git, env, flags.remote),
  )
  const token = requireToken(server)
  if (flags.output) writeOutput(flags.output)
  const { forge, isPlumbline } = await connectForge(
    server,
    {
      repository,
      token,
      signal: cancellation(),
      maxWaitMs: MAX_WAIT_MS,
    },
    flags.postedBy,
  )
  const stats = await collectStats({
    ...flags,
    forge,
    repository,
    isPlumbline,
    onProgress(read) {
      if (read % PROGRESS_EVERY === 0) log(`Read ${pluralize(read, 'pull request')}`)
    },
  }).catch((error: unknown) => {
    throw withTokenAdvice(error, {
      ...server,
      tokenAdvice: "Use a token that may read the repository's pull requests, and check its name.",
    })
  })
  print(flags, FORMATS[flags.format](stats))
  if (flags.output || flags.format === 'json') stats.notes.forEach(log)
  if (!stats.complete) process.exitCode = EXIT.incomplete
}

export function addStatsCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('stats')
    .description(
      "Show what became of Plumbline's findings on recent pull requests, and what they cost. Needs no model.",
    )
    .addOption(repoFlag())
    .option('--since <date>', 'Only pull requests opened on or after this day, such as 2025-03-14.')
    .option('--max <count>', 'The most pull requests to read, newest first.', '500')
  addOutputFlags(addForgeFlags(command), Object.keys(FORMATS)).action(() =>
    runStats(checkedFlags(command, flagsSchema), env),
  )
}
