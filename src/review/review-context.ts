import type { AgentModel } from '../agent/loop.ts'
import type { ContextSources } from '../context/sources.ts'
import type { ChangedFile } from '../domain/change.ts'
import type { Memory } from '../domain/example.ts'

/** What every step of a review works with. All text in it has passed the gate for secrets. */
export interface ReviewContext extends ContextSources, AgentModel {
  /** The change's files by path. */
  files: Map<string, ChangedFile>
  /** Why a changed file is not under review. */
  skipped: Map<string, string>
  /** A changed file with its hunks, skipped or not. Undefined for a closed one. */
  diffOf(path: string): Promise<ChangedFile | undefined>
  /** Whether no part of a file may reach a model. */
  isClosed(path: string): boolean
  memory: Memory
  language: string
  /** Whether the model may say that one finding repeats another. A small one would remove true findings. */
  comparesFindings: boolean
  /** Cleared once the model has shown that it cannot call tools. */
  toolsWork: boolean
  /** Tells the reader something about how the review ran. Each text is shown once. */
  note(text: string): void
}
