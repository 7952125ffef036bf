import type { Command } from 'commander'
import { datasetFromMemory } from '../lab/bench/dataset-from-memory.ts'
import { addBacktestCommand } from './lab/backtest.ts'
import { addBenchCommand } from './lab/bench.ts'
import { addTrainCommand } from './lab/train.ts'
import { addLearnCommand } from './learn.ts'

/** Adds the commands that a review does not load. This is the only way in to the lab. */
export function addOtherCommands(program: Command, env: NodeJS.ProcessEnv): void {
  addTrainCommand(program, env)
  addLearnCommand(program, env, datasetFromMemory)
  addBacktestCommand(program, env)
  addBenchCommand(program, env)
}
