import type { ChangedFile } from '../domain/change.ts'
import type { Finding } from '../domain/finding.ts'
import type { Repository, Revisions } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { type ScannedVersions, secretFindings } from '../secrets/findings.ts'
import { MaskNumbers } from '../secrets/mask-numbers.ts'
import { applyMasks, findSecrets, maskedValues, maskHunks } from '../secrets/masking.ts'
import { hasBinaryName } from './file-kinds.ts'
import { importedNames } from './relatedness.ts'
import { reviewablePart, type Versions } from './reviewable.ts'
import { SECRET_LIKE, type Selector } from './select.ts'

/** The number of files whose whole texts are in memory at once. */
const BATCH_SIZE = 100

export interface ExaminedFile {
  /** Its hunks are masked. A skipped file has none. */
  file: ChangedFile
  skipped: string | undefined
  note?: string | undefined
  imports: string[]
  secrets: Finding[]
  /** The secret behind each finding in `secrets`. It must never be stored or shown. */
  secretValues: Map<Finding, string>
}

export interface ScanSources {
  repository: Repository
  revisions: Revisions
  scan: SecretScanner
}

async function readVersions({ repository, revisions }: ScanSources, file: ChangedFile): Promise<Versions> {
  const [before, after] = await Promise.all([
    file.status === 'added' ? undefined : repository.snapshot(revisions.base).read(file.oldPath),
    file.status === 'deleted' ? undefined : repository.snapshot(revisions.head).read(file.path),
  ])
  return { before, after }
}

async function scanVersions({ scan }: ScanSources, file: ChangedFile, versions: Versions): Promise<ScannedVersions> {
  const [before, after] = await Promise.all(
    [versions.before, versions.after].map(async text =>
      text === undefined ? undefined : findSecrets(file.path, text, scan),
    ),
  )
  return { before, after }
}

interface ScannedFile {
  file: ChangedFile
  skipped: string | undefined
  imports: string[]
  /** The whole texts, which are searched for secrets to report. */
  scanned: ScannedVersions
  /** What a model may be shown, once it is masked. */
  part?: { file: ChangedFile; scanned: ScannedVersions; note: string | undefined }
}

function maskedPart({ file, part }: ScannedFile, select: Selector, numbers: MaskNumbers): ChangedFile {
  if (!part) return { ...file, hunks: [] }
  const [before, after] = [select.isWithheld(file.oldPath) ? undefined : part.scanned.before, part.scanned.after].map(
    version => version && applyMasks(file.path, version, numbers),
  )
  return maskHunks(part.file, before, after)
}

async function readWhole(scanSources: ScanSources, select: Selector, file: ChangedFile): Promise<ScannedFile> {
  const versions = await readVersions(scanSources, file)
  const scanned = await scanVersions(scanSources, file, versions)
  const part = reviewablePart(file, versions)
  return {
    file,
    skipped: select.byContent(file, versions),
    imports: importedNames(versions.after ?? ''),
    scanned,
    part: {
      file: part.file,
      note: part.note,
      scanned: part.versions === versions ? scanned : await scanVersions(scanSources, file, part.versions),
    },
  }
}

/** Scans a file that is skipped for its path. Its old version is read only if the new one holds a secret. */
async function readSkipped(scanSources: ScanSources, file: ChangedFile, skipped: string): Promise<ScannedFile> {
  const { repository, revisions, scan } = scanSources
  const read = async (revision: string, path: string): Promise<ScannedVersions['after']> => {
    const text = await repository.snapshot(revision).read(path)
    // An image can be mistaken for text with a few stray bytes.
    const isBinary = text === undefined || (hasBinaryName(path) && text.includes('\0'))
    return isBinary ? undefined : findSecrets(file.path, text, scan)
  }
  const found = file.status === 'deleted' ? undefined : await read(revisions.head, file.path)
  const after = found?.secrets.length ? found : undefined
  const before = after && file.status !== 'added' ? await read(revisions.base, file.oldPath) : undefined
  return { file, skipped, imports: [], scanned: { before, after } }
}

/** Builds the masked diff of a skipped file, for when the model asks to see it. */
export async function maskedDiff(
  scanSources: ScanSources,
  select: Selector,
  file: ChangedFile,
  numbers = new MaskNumbers(),
): Promise<ChangedFile> {
  const { base, head } = scanSources.revisions
  const [whole = file] = await scanSources.repository.withHunks(base, head, [file])
  return maskedPart(await readWhole(scanSources, select, whole), select, numbers)
}

function toExaminedFile(read: ScannedFile, select: Selector, numbers: MaskNumbers): ExaminedFile {
  const { file, skipped, imports, scanned, part } = read
  const isOpen = !select.isWithheld(file.path)
  const texts = [scanned.before, scanned.after, part?.scanned.before, part?.scanned.after]
  if (isOpen) numbers.register(file.path, [...new Set(texts)].flatMap(maskedValues))
  const shown = isOpen && scanned.after?.secrets.length ? applyMasks(file.path, scanned.after, numbers) : undefined
  const secretValues = secretFindings(file, scanned, shown, skipped === SECRET_LIKE)
  return {
    file: skipped ? { ...file, hunks: [] } : maskedPart(read, select, numbers),
    skipped,
    note: skipped ? undefined : part?.note,
    imports,
    secrets: [...secretValues.keys()],
    secretValues,
  }
}

/** Decides whether each file is reviewed or skipped, and scans all of them for secrets. Fills in `numbers`. */
export async function examineFiles(
  scanSources: ScanSources,
  select: Selector,
  files: ChangedFile[],
  numbers = new MaskNumbers(),
): Promise<ExaminedFile[]> {
  const { base, head } = scanSources.revisions
  const toDiff = files.filter(file => !select.byPath(file))
  const withHunks = new Map((await scanSources.repository.withHunks(base, head, toDiff)).map(file => [file.path, file]))
  const results: ExaminedFile[] = []
  for (let start = 0; start < files.length; start += BATCH_SIZE) {
    const batch = files.slice(start, start + BATCH_SIZE).map(file => {
      const whole = withHunks.get(file.path) ?? file
      const reason = select.byPath(whole)
      return reason ? readSkipped(scanSources, whole, reason) : readWhole(scanSources, select, whole)
    })
    // Files are handled in order, so that masks get the same numbers in every run.
    for (const read of await Promise.all(batch)) results.push(toExaminedFile(read, select, numbers))
  }
  return results
}
