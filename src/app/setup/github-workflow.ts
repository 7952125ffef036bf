import { stringify } from 'yaml'
import type { ModelConnection, Login } from './providers.ts'

export const WORKFLOW_PATH = '.github/workflows/plumbline.yml'

const ONLY_IF_TRUSTED = `        # A fork or Dependabot cannot log in. Plumbline then skips the review. A merge queue needs no model.
        if: >-
          (!github.event.pull_request && !github.event.merge_group) ||
          (github.event.pull_request.head.repo.full_name == github.repository &&
          github.event.pull_request.user.login != 'dependabot[bot]' && github.actor != 'dependabot[bot]')`

/** What each login adds to the workflow, and the values that the repository must store for it. */
const LOGINS: Record<
  Login,
  { input: string; step?: (awsRegion: string) => string; variables?: Record<string, string> }
> = {
  key: { input: 'api-key: ${{ secrets.MODEL_API_KEY }}' },
  aws: {
    input: 'auth: aws',
    step: awsRegion => `      - uses: aws-actions/configure-aws-credentials@v5
${ONLY_IF_TRUSTED}
        with:
          role-to-assume: \${{ vars.AWS_ROLE_ARN }}
          aws-region: ${awsRegion}
`,
    variables: { AWS_ROLE_ARN: "an IAM role that trusts this repository's OIDC tokens and may invoke the model" },
  },
  google: {
    input: 'api-key: ${{ steps.google.outputs.access_token }}',
    step: () => `      - uses: google-github-actions/auth@v3
        id: google
${ONLY_IF_TRUSTED}
        with:
          workload_identity_provider: \${{ vars.GCP_WORKLOAD_IDENTITY_PROVIDER }}
          service_account: \${{ vars.GCP_SERVICE_ACCOUNT }}
          token_format: access_token
          create_credentials_file: false
`,
    variables: {
      GCP_WORKLOAD_IDENTITY_PROVIDER: 'a workload identity provider that trusts this repository',
      GCP_SERVICE_ACCOUNT: 'a service account that it may act as, with the role Vertex AI User',
    },
  },
}

/** Quotes a value that YAML would otherwise not read as text. */
export const scalar = (value: string): string => stringify(value, { lineWidth: 0 }).trim()

export interface WorkflowChoices extends ModelConnection {
  /** `owner/name@ref` */
  action: string
  runsOn: string
  awsRegion: string
}

/** Fills in the README's workflow. */
export function gitHubWorkflow(template: string, choices: WorkflowChoices): string {
  const { action, runsOn, awsRegion, model, baseUrl, protocol, contextWindow } = choices
  const { input, step } = LOGINS[choices.login]
  const inputs = [
    `model: ${scalar(model)}`,
    baseUrl && `base-url: ${scalar(baseUrl)}`,
    protocol && `protocol: ${protocol}`,
    contextWindow && `context-window: ${contextWindow}`,
    input,
  ]
  return template
    .replace('runs-on: ubuntu-latest', `runs-on: ${scalar(runsOn)}`)
    .replace('  issues: read', step ? '  id-token: write # to log in to the cloud\n$&' : '$&')
    .replace('      - uses: OWNER/plumbline@main', `${step?.(awsRegion) ?? ''}      - uses: ${action}`)
    .replace(/model: .*\n.*api-key: .*/, inputs.filter(Boolean).join('\n          '))
}

export function gitHubCredentialSteps(login: Login): string[] {
  const { variables } = LOGINS[login]
  if (!variables) return ["Store the provider's key, if it needs one, as a secret:\ngh secret set MODEL_API_KEY"]
  return Object.entries(variables).map(([name, what]) => `Name ${what}:\ngh variable set ${name}`)
}
