import { gzipSync } from 'node:zlib'
import { z } from 'zod'
import { ForgeError } from '../../domain/forge.ts'
import type { Client } from './client.ts'

const POLL_DELAYS_MS = [1000, 2000, 4000]
const permission = 'security-events: write'

export interface SarifUpload {
  commit: string
  ref: string
  sarif: string
}

/** Resolves unless GitHub refuses the upload, or reports within a few seconds that it could not process it. */
export async function uploadSarif(client: Client, { commit, ref, sarif }: SarifUpload): Promise<void> {
  // Safe to repeat: a second upload for the same commit and category replaces the first.
  const { id } = await client.rest({
    action: 'upload the SARIF file to code scanning, which must be on for the repository',
    permission,
    route: 'POST /repos/{owner}/{repo}/code-scanning/sarifs',
    params: { commit_sha: commit, ref, sarif: gzipSync(sarif).toString('base64') },
    reply: z.object({ id: z.string() }),
  })
  for (const ms of POLL_DELAYS_MS) {
    await client.pause(ms)
    const status = await client
      .rest({
        action: 'check the SARIF upload',
        permission,
        route: 'GET /repos/{owner}/{repo}/code-scanning/sarifs/{sarif_id}',
        params: { sarif_id: id },
        reply: z.object({ processing_status: z.string(), errors: z.array(z.string()).nullish() }),
      })
      // The upload was accepted, so failing to read its status is not an error.
      .catch(() => undefined)
    if (status?.processing_status === 'complete') return
    if (status?.processing_status === 'failed') {
      const reason = client.quote(status.errors?.join('; ') || 'no reason given')
      throw new ForgeError('invalid', `GitHub could not process the SARIF file: ${reason}`)
    }
  }
}
