import type { Command } from 'commander'
import { addBenchCommand } from './lab/bench.ts'
import { addTrainCommand } from './lab/train.ts'
import { addLearnCommand } from './learn.ts'

export function addOtherCommands(program: Command, env: NodeJS.ProcessEnv): void {
  addTrainCommand(program, env)
  addLearnCommand(program, env)
  addBenchCommand(program, env)
}
