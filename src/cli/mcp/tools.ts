// What the server tells a client about its tools. No argument names a model, an address, a rule or a file.
import { z } from 'zod'
import type { BriefWording } from '../../app/coding-agent/brief.ts'
import { MAX_FINDINGS } from '../../findings/findings-file.ts'
import { CLAIM_FIELDS, REQUIRED_CLAIM_FIELDS } from '../../review/replies/claims.ts'

export const INSTRUCTIONS =
  "Plumbline reviews a git change with the team's rules. To review with no API key, call brief until it says that it is whole, review each bundle yourself, and call submit_findings. Fix what is real, review again, and stop when nothing real is left or after three reviews. If the user has set up a model for Plumbline, review gives that model's opinion."

export const BRIEF_WORDING: BriefWording = {
  handIn: 'call submit_findings with the same `repo`, `from`, `to` and `staged` as this brief, and',
  nextPart: part => `To go on, call brief again with the same arguments and part "${part}".`,
  lastPart: 'That is the whole brief. Hand in the ids and your findings with submit_findings.',
}

const optionalText = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().max(4096).optional().describe(description)

const repo = optionalText('A repository or worktree inside the folder that the server runs in. Default: that folder.')
const change = {
  from: optionalText(
    'The branch that the work will be merged into, such as "main". Everything since it is reviewed, with uncommitted work. Default: uncommitted work alone.',
  ),
  to: optionalText('The last commit to review, leaving out uncommitted work. Alone, it selects that one commit.'),
  staged: z.boolean().optional().describe('Review only what is staged.'),
  repo,
}
export type ChangeArguments = z.infer<z.ZodObject<typeof change>>

const READ_ONLY = { readOnlyHint: true, openWorldHint: false }

export const BRIEF = {
  title: 'Read a change for review',
  description:
    "Returns one part of the review brief: instructions, the team's rules, the numbered diff and related code, with secrets masked. You review it yourself, so no model or key is needed. Each part ends with how to get the next, and each bundle of files ends with the id that submit_findings needs.",
  inputSchema: z.strictObject({
    ...change,
    part: z
      .union([z.string().max(100), z.int()])
      .optional()
      .describe('The value that the previous part ended with. Leave it out to start.'),
    read: z
      .array(z.string())
      .optional()
      .describe('Ids of bundles that you have reviewed. Unchanged ones are left out.'),
  }),
  annotations: READ_ONLY,
}

export const SUBMIT_FINDINGS = {
  title: 'Hand in your review',
  description:
    'Checks your findings on a brief against the code, adds the secrets that Plumbline finds, and returns the review with an id for each finding. It names each finding that is malformed or misquoted, and each file that you have not read: mend those and send the whole list again. Call it before you edit, even if you found nothing. It changes no file of the repository and posts nothing.',
  inputSchema: z.strictObject({
    ...change,
    bundles: z.array(z.string()).describe('The id at the end of each bundle that you reviewed.'),
    // The form is shown but not enforced here, so that one malformed finding does not lose the others.
    findings: z
      .array(z.unknown().meta({ type: 'object', properties: CLAIM_FIELDS, required: REQUIRED_CLAIM_FIELDS }))
      .max(MAX_FINDINGS),
    summary: z.string().optional().describe('What the whole change does, in two or three sentences.'),
  }),
  annotations: READ_ONLY,
}

export const REVIEW = {
  title: "Review with the user's model",
  description:
    "Has the model that the user set up for Plumbline review the change, and returns its findings. This sends code to that model's provider, costs tokens and can take minutes. A repeat pays only for what changed. If no model is set up, use brief.",
  inputSchema: z.strictObject(change),
  // A client may run a read-only tool without asking, and this one spends money.
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
}

export const FIX = {
  title: 'Apply suggested changes',
  description:
    'Applies suggested changes from the latest review or submit_findings to the working tree, and lists those that it left. It writes only where the lines still match, and only in files of the change. Check each suggestion first, and review again afterwards.',
  inputSchema: z.strictObject({
    ids: z.array(z.string().max(100)).min(1).describe('The ids of the findings whose suggestions to apply.'),
    repo,
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
}

export const READ_MORE = {
  title: 'Read the rest of a long result',
  description: 'Returns the next part of a result of review, submit_findings or fix that says it is not finished.',
  inputSchema: z.strictObject({ part: z.string().max(100).describe('The value that the result ended with.') }),
  annotations: READ_ONLY,
}
