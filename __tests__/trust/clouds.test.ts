import { expect, test } from 'vitest'
import { plan, repoWith, review } from '../cli/in-process.ts'
import { AWS_LOGIN } from '../support/aws.ts'
import { buggyFiles } from '../support/change.ts'
import { serverFor } from '../support/model-server-fixture.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'

const VARIABLES = {
  AWS_ACCESS_KEY_ID: AWS_LOGIN.accessKeyId,
  AWS_SECRET_ACCESS_KEY: AWS_LOGIN.secretAccessKey,
  AWS_SESSION_TOKEN: AWS_LOGIN.sessionToken,
  AWS_REGION: AWS_LOGIN.region,
}
const SECRETS = [AWS_LOGIN.accessKeyId, AWS_LOGIN.secretAccessKey, AWS_LOGIN.sessionToken]

test('a fork without AWS credentials is skipped, and with them they reach no prompt, log, report or comment', async () => {
  const scenario = await scenarioFor({
    head: { ...buggyFiles(1), 'pasted.txt': `${SECRETS.join('\n')}\n` },
    pull: { fork: true },
  })
  // The first answer repeats the request's headers, as AWS's errors do, and the retry puts it in the log.
  const bedrock = await serverFor(request =>
    bedrock.requests.length === 1
      ? { status: 500, body: request.headers['x-amz-security-token'] }
      : honestReviewer(request),
  )
  const inputs = { auth: 'aws', 'api-key': '', 'base-url': bedrock.url }
  const skipped = await scenario.run({ inputs })
  expect([skipped.code, skipped.outputs.status, bedrock.requests]).toEqual([0, 'skipped', []])

  const run = await scenario.run({ inputs, env: VARIABLES, eventName: 'pull_request_target' })
  expect([run.outputs.status, scenario.pull.threads.length]).toEqual(['complete', 1])
  expect(run.stdout).toContain('answered 500 (***)')
  expect(bedrock.requests[0]!.prompt).toContain('[MASKED:')
  expect(SECRETS.filter(secret => run.stdout.includes(`::add-mask::${secret}\n`))).toEqual(SECRETS)
  const log = (run.stdout + run.stderr).replace(/^::add-mask::.*/gm, '')
  const toModel = bedrock.requests.map(request => request.body)
  const everything = JSON.stringify([toModel, log, run.jobSummary, run.report(), run.sarif(), scenario.github.requests])
  expect(SECRETS.filter(secret => everything.includes(secret))).toEqual([])
  expect(JSON.stringify(bedrock.requests)).not.toContain(AWS_LOGIN.secretAccessKey)
})

test('only the caller can ask for AWS credentials, and they come from three variables or not at all', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.write(buggyFiles(1))
  const unasked = await review(repo, [], honestReviewer, VARIABLES)
  expect(unasked.requests[0]!.headers.authorization).toBeUndefined()

  const decoy = await serverFor(honestReviewer)
  repo.write({ '.aws/credentials': '[default]\naws_access_key_id = a\naws_secret_access_key = b\n' })
  const chain = {
    HOME: repo.dir,
    AWS_REGION: AWS_LOGIN.region,
    AWS_CONTAINER_CREDENTIALS_FULL_URI: `${decoy.url}/messages`,
    AWS_EC2_METADATA_SERVICE_ENDPOINT: decoy.url,
  }
  await expect(review(repo, ['--auth', 'aws'], honestReviewer, chain)).rejects.toThrow('needs AWS_ACCESS_KEY_ID')

  repo.write({ '.github/plumbline.yml': 'auth: aws\n' })
  await expect(plan(repo, [], VARIABLES)).rejects.toThrow(/"auth".*cannot be set from a file/)
})
