import type { Command } from 'commander'
import type { Environment } from '../adapters/git/checkout.ts'
import { addBenchCommand } from './lab/bench.ts'
import { addLearnCommand } from './learn.ts'
import { addTrainCommand } from './lab/train.ts'

export function addOtherCommands(program: Command, env: Environment): void {
  addTrainCommand(program, env)
  addLearnCommand(program, env)
  addBenchCommand(program, env)
}
