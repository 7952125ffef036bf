import { createHash, createHmac } from 'node:crypto'
import { SignatureV4 } from '@smithy/signature-v4'
import type { AwsLogin } from '../../src/adapters/models/options.ts'

/** These look like ordinary words, so that only knowing them can mask them. */
export const AWS_LOGIN: AwsLogin = {
  accessKeyId: 'the-access-id',
  secretAccessKey: 'plain-words-to-sign-with',
  sessionToken: 'plain-words/for+one=session',
  region: 'eu-west-1',
}

class Sha256 {
  readonly #hash
  constructor(key?: any) {
    this.#hash = key ? createHmac('sha256', key) : createHash('sha256')
  }
  update(data: any) {
    this.#hash.update(data)
  }
  async digest() {
    return this.#hash.digest()
  }
}

/** The `authorization` header that AWS's own signer makes for a request, from the headers that it says it signed. */
export async function awsAuthorization(
  { url, headers, body }: { url: URL; headers: Record<string, any>; body: string },
  { sessionToken, ...login }: AwsLogin,
  service: string,
) {
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization)![1]!.split(';')
  const credentials = { ...login, ...(sessionToken && { sessionToken }) }
  const signer = new SignatureV4({ service, region: login.region, credentials, sha256: Sha256, applyChecksum: false })
  const signed = await signer.sign(
    {
      method: 'POST',
      protocol: url.protocol,
      hostname: url.hostname,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      // AWS's signer adds its own date and token.
      headers: {
        ...Object.fromEntries(names.filter(name => !name.startsWith('x-amz-')).map(name => [name, headers[name]])),
        host: url.host,
      },
      body,
    },
    { signingDate: new Date(headers['x-amz-date'].replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:')) },
  )
  return signed.headers.authorization
}
