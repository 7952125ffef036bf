import type { ChangedFile } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import type { Repository, Revisions } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { importedNames } from './relatedness.ts'
import { type MaskedText, maskHunks, maskSecrets } from './masking.ts'
import { reviewablePart } from './reviewable.ts'
import { secretFindings } from './secret-findings.ts'
import { SECRET_LIKE, type Selector, type Versions } from './select.ts'

/** Files whose whole texts are in memory at once. */
const BATCH = 100

export interface ExaminedFile {
  /** With masked hunks, or with none if it is skipped. */
  file: ChangedFile
  skipped: string | undefined
  note?: string | undefined
  imports: string[]
  secrets: Finding[]
  /** The value behind each of `secrets`. It must never be stored or shown. */
  secretValues: Map<Finding, string>
}

export interface Examiner {
  repository: Repository
  revisions: Revisions
  scan: SecretScanner
}

async function readVersions({ repository, revisions }: Examiner, file: ChangedFile): Promise<Versions> {
  const [before, after] = await Promise.all([
    file.status === 'added' ? undefined : repository.snapshot(revisions.base).read(file.oldPath),
    file.status === 'deleted' ? undefined : repository.snapshot(revisions.head).read(file.path),
  ])
  return { before, after }
}

async function masked(
  file: ChangedFile,
  versions: Versions,
  scan: SecretScanner,
  select: Selector,
): Promise<{ file: ChangedFile; after: MaskedText | undefined }> {
  const [before, after] = await Promise.all(
    [select.isClosed(file.oldPath) ? undefined : versions.before, versions.after].map(async text =>
      text === undefined ? undefined : maskSecrets(file.path, text, scan),
    ),
  )
  return { file: maskHunks(file, before, after), after }
}

/** The masked diff of a file that was skipped, for a reviewer that asks for it. */
export async function maskedDiff(examiner: Examiner, select: Selector, file: ChangedFile): Promise<ChangedFile> {
  const { base, head } = examiner.revisions
  const [whole = file] = await examiner.repository.withHunks(base, head, [file])
  return (await masked(whole, await readVersions(examiner, file), examiner.scan, select)).file
}

async function examineOne(examiner: Examiner, select: Selector, whole: ChangedFile): Promise<ExaminedFile> {
  const versions = await readVersions(examiner, whole)
  const skipped = select.byPath(whole) ?? select.byContent(whole, versions)
  const { file, after } = await masked(whole, versions, examiner.scan, select)
  const secretValues = after
    ? secretFindings(file, versions.before, after, skipped === SECRET_LIKE)
    : new Map<Finding, string>()
  return {
    ...(skipped ? { file: { ...file, hunks: [] } } : reviewablePart(file, versions)),
    skipped,
    imports: importedNames(versions.after ?? ''),
    secrets: [...secretValues.keys()],
    secretValues,
  }
}

/** Decides each file's fate. Files skipped by their path are never read, except to look for secrets in secret-like ones. */
export async function examineFiles(
  examiner: Examiner,
  select: Selector,
  files: ChangedFile[],
): Promise<ExaminedFile[]> {
  const { base, head } = examiner.revisions
  const reasons = new Map(files.map(file => [file, select.byPath(file)]))
  const toRead = files.filter(file => [undefined, SECRET_LIKE].includes(reasons.get(file)))
  const withHunks = await examiner.repository.withHunks(base, head, toRead)
  const examined = new Map<string, ExaminedFile>()
  for (let start = 0; start < withHunks.length; start += BATCH) {
    const batch = withHunks.slice(start, start + BATCH)
    for (const result of await Promise.all(batch.map(file => examineOne(examiner, select, file))))
      examined.set(result.file.path, result)
  }
  return files.map(
    file =>
      examined.get(file.path) ?? {
        file,
        skipped: reasons.get(file),
        imports: [],
        secrets: [],
        secretValues: new Map(),
      },
  )
}
