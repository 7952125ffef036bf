import type { ChangedFile, Versions } from '../domain/change.ts'
import { chunksOf } from '../domain/collections.ts'
import type { Finding } from '../domain/finding.ts'
import type { Repository, Revisions } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { secretFindings } from '../secrets/findings.ts'
import { MaskNumbers } from '../secrets/mask-numbers.ts'
import { applyMasks, findSecrets, maskedValues, maskHunks, type ScannedText } from '../secrets/masking.ts'
import { hasBinaryName } from './file-kinds.ts'
import { importedNames } from './relatedness.ts'
import { reviewablePart } from './reviewable.ts'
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

interface ScannedFile {
  file: ChangedFile
  skipped: string | undefined
  imports: string[]
  /** The whole texts, which are searched for secrets to report. */
  scanned: Versions<ScannedText>
  /** What a model may be shown, once it is masked. */
  part?: { file: ChangedFile; scanned: Versions<ScannedText>; note?: string }
}

function maskedPart({ file, part }: ScannedFile, select: Selector, numbers: MaskNumbers): ChangedFile {
  if (!part) return { ...file, hunks: [] }
  const [before, after] = [select.isWithheld(file.oldPath) ? undefined : part.scanned.before, part.scanned.after].map(
    version => version && applyMasks(file.path, version, numbers),
  )
  return maskHunks(part.file, before, after)
}

async function readWhole({ repository, revisions, scan }: ScanSources, select: Selector, file: ChangedFile) {
  const scanText = (text?: string) => (text === undefined ? undefined : findSecrets(file.path, text, scan))
  const scanBoth = async (texts: Versions): Promise<Versions<ScannedText>> => {
    const [before, after] = await Promise.all([scanText(texts.before), scanText(texts.after)])
    return { before, after }
  }
  const [before, after] = await Promise.all([
    file.status === 'added' ? undefined : repository.snapshot(revisions.base).read(file.oldPath),
    file.status === 'deleted' ? undefined : repository.snapshot(revisions.head).read(file.path),
  ])
  const versions = { before, after }
  const scanned = await scanBoth(versions)
  const { versions: shown, ...part } = reviewablePart(file, versions)
  return {
    file,
    skipped: select.byContent(file, versions),
    imports: importedNames(after ?? ''),
    scanned,
    part: { ...part, scanned: shown === versions ? scanned : await scanBoth(shown) },
  } satisfies ScannedFile
}

/** Scans a file that is skipped for its path. Its old version is read only if the new one holds a secret. */
async function readSkipped(scanSources: ScanSources, file: ChangedFile, skipped: string): Promise<ScannedFile> {
  const { repository, revisions, scan } = scanSources
  const read = async (revision: string, path: string): Promise<ScannedText | undefined> => {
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
  numbers: MaskNumbers,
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
  for (const some of chunksOf(files, BATCH_SIZE)) {
    const batch = some.map(file => {
      const whole = withHunks.get(file.path) ?? file
      const reason = select.byPath(whole)
      return reason ? readSkipped(scanSources, whole, reason) : readWhole(scanSources, select, whole)
    })
    // Files are handled in order, so that masks get the same numbers in every run.
    for (const read of await Promise.all(batch)) results.push(toExaminedFile(read, select, numbers))
  }
  return results
}
