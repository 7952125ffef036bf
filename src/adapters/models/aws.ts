import { AwsV4Signer } from 'aws4fetch'
import { UsageError } from '../../domain/errors.ts'
import type { Endpoint } from './endpoint.ts'
import type { AwsLogin, ModelOptions } from './options.ts'
import { BEDROCK } from './vendors.ts'

/** The host's region wins, because Bedrock refuses a signature for any other. A gateway's host names none. */
function signingScope({ hostname }: URL, login: AwsLogin): { service: string; region: string } {
  const [, api, region = login.region] = BEDROCK.host.exec(hostname) ?? []
  return { service: api === 'mantle' ? 'bedrock-mantle' : 'bedrock', region }
}

export function checkAwsLogin(login: AwsLogin, { apiKey }: ModelOptions, { url, vendor }: Endpoint): void {
  if (vendor && vendor !== BEDROCK) {
    throw new UsageError(
      `\`auth: aws\` would send AWS credentials to ${vendor.name}. Remove it, or change \`base-url\`.`,
    )
  }
  if (apiKey) throw new UsageError('Both `auth: aws` and `api-key` (or PLUMBLINE_API_KEY) are set. Remove one of them.')
  if (!login.accessKeyId || !login.secretAccessKey) {
    throw new UsageError(
      '`auth: aws` needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. In a workflow, run aws-actions/configure-aws-credentials first. ' +
        'In a terminal, run `eval "$(aws configure export-credentials --format env)"`.',
    )
  }
  if (/[^!-~]/.test(Object.values(login).join(''))) {
    throw new UsageError('An AWS_ variable holds whitespace or a character that no credential has. Set it again.')
  }
  if (!signingScope(url, login).region) {
    throw new UsageError('`base-url` names no AWS region. Set AWS_REGION to the region that it leads to.')
  }
}

/** Adds a Signature Version 4 to the headers of a POST. The secret key itself is never sent. */
export async function signedHeaders(
  login: AwsLogin,
  url: URL,
  headers: Record<string, string>,
  body: string,
): Promise<Record<string, string>> {
  const request = { method: 'POST', url: url.href, headers, body }
  const signed = await new AwsV4Signer({ ...request, ...login, ...signingScope(url, login) }).sign()
  return Object.fromEntries(signed.headers)
}
