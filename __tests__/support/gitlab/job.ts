import fs from 'node:fs'
import path from 'node:path'
import type { Report } from '../../../src/domain/report.ts'
import type { PullRequest } from '../github/pull-request.ts'
import type { TestRepo } from '../repo.ts'
import { type ActionOptions, runCli } from '../run.ts'
import { startPipeline } from './pipeline.ts'
import type { Site } from './site.ts'

export interface JobOptions extends Pick<ActionOptions, 'workspace' | 'temp' | 'inputs' | 'env' | 'onSpawn'> {
  prepare?: (workspace: TestRepo) => void
  /** Runs the command in place of the built one. */
  command?: typeof runCli
}

/** Runs `review --post` in a merge request pipeline, with inputs as flags. Its result has the shape of the Action's. */
export async function runJob(site: Site, pull: PullRequest, options: JobOptions) {
  const { workspace, temp, inputs, env, onSpawn, prepare, command = runCli } = options
  const pipeline = await startPipeline(site, pull, workspace)
  prepare?.(pipeline.workspace)
  const files = { 'report-file': path.join(temp, 'report.json'), 'sarif-file': path.join(temp, 'findings.sarif') }
  const { 'api-key': PLUMBLINE_API_KEY, ...settings } = { ...files, ...inputs } as Record<string, any>
  const flags = Object.entries(settings).flatMap(([name, value]) => (value === '' ? [] : `--${name}=${value}`))
  const result = await command(['review', ...(settings.shard ? [] : ['--post']), '--repo', workspace, ...flags], {
    cwd: workspace,
    env: { ...pipeline.env, GITLAB_TOKEN: site.token, PLUMBLINE_API_KEY, ...env },
    onSpawn,
  })
  const json = (name: string) => JSON.parse(fs.readFileSync(settings[name], 'utf8'))
  const report = (): Report => json('report-file')
  return {
    ...result,
    outputs: {
      get status() {
        return report().status
      },
    },
    commands: [] as string[],
    /** A job has no summary, and shows its findings in the log. */
    jobSummary: '',
    report,
    sarif: () => json('sarif-file'),
  }
}
