import { summariesOn } from '../../../__tests__/pull-request/visible-comments.ts'
import { startScenario } from '../../../__tests__/support/scenario.ts'
import type { Finding } from '../../../src/domain/finding.ts'
import type { Report } from '../../../src/domain/report.ts'
import { BASE, PUSHES } from './pushes.ts'

function print(label: string, findings: (Finding & { reason?: string })[], inFull = false): void {
  for (const { fingerprint, path, startLine, severity, title, message, reason } of findings) {
    console.log(`  ${label.padEnd(9)} ${fingerprint} ${path}:${startLine} [${severity}] ${title}`)
    for (const detail of [inFull && message, reason]) if (detail) console.log(`            ${detail}`)
  }
}

/** Prints what each push brought, for a reader to judge. */
export async function runLive(env: NodeJS.ProcessEnv): Promise<void> {
  if (!env.PLUMBLINE_BASE_URL || !env.PLUMBLINE_MODEL) throw new Error('Set PLUMBLINE_BASE_URL and PLUMBLINE_MODEL.')
  const inputs = {
    model: env.PLUMBLINE_MODEL,
    'base-url': env.PLUMBLINE_BASE_URL,
    'api-key': env.PLUMBLINE_API_KEY,
    'request-timeout': 3600,
    'time-limit': 240,
  }
  const scenario = await startScenario({
    base: BASE,
    head: PUSHES[0]!.files,
    site: { permissions: { contents: 'write' } },
    pull: {
      title: 'Add the cart, coupons and orders',
      body: 'A coupon code is optional, and is typed by the customer.',
    },
  })
  const { pull, repo } = scenario
  scenario.github.writers.add('mia')
  const threads = new Map<string, (typeof pull.threads)[number]>()
  let report: Report | undefined
  try {
    for (const [index, { story, files, force, dismiss }] of PUSHES.entries()) {
      console.log(`\nPush ${index + 1}. ${story}`)
      for (const { fingerprint, code } of report?.findings ?? []) {
        if (!dismiss || !code.includes(dismiss)) continue
        const thread = threads.get(fingerprint)
        if (thread) pull.resolve(thread, 'mia')
        else pull.comment('mia', `/plumbline dismiss ${fingerprint}`)
      }
      if (force) repo.git('reset', '-q', '--soft', 'main')
      if (index > 0) scenario.push(files)
      const before = pull.threads.length
      const result = await scenario.run({ inputs })
      report = result.report()
      if (result.code !== 0) console.log(result.stdout, result.stderr)

      const inState = (state: Finding['state']) => report!.findings.filter(finding => finding.state === state)
      for (const { fingerprint, path, endLine, title } of inState('new')) {
        const there = pull.threads.slice(before).filter(thread => thread.path === path && thread.line === endLine)
        const thread = there.find(({ comments }) => comments[0]!.body.includes(title)) ?? there[0]
        if (thread) threads.set(fingerprint, thread)
      }
      const isInline = ({ fingerprint }: Finding): boolean => threads.has(fingerprint)
      print('posted', inState('new').filter(isInline), true)
      print(
        'summary',
        inState('new').filter(finding => !isInline(finding)),
        true,
      )
      print('carried', inState('open'))
      print('fixed', inState('fixed'))
      print('dismissed', inState('dismissed'))
      print('dropped', report.dropped, true)
      for (const note of report.notes) console.log(`  note      ${note}`)
      const { requests, inputTokens, outputTokens } = report.usage
      console.log(
        `  ${report.status}: ${requests} requests, ${inputTokens + outputTokens} tokens, ${pull.threads.length - before} new threads, ${summariesOn(pull).length} summary`,
      )
    }
  } finally {
    await scenario.close()
  }
}
