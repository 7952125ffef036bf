import { readFileSync } from 'node:fs'
import path from 'node:path'

// This file is one folder below the package root both as source and when bundled.
const here = import.meta.dirname
const inPackage = (...parts: string[]): string => [path.dirname(here), ...parts].join(path.sep)

export const PACKAGE_FOLDER = inPackage()
export const BUILT_IN_RULES_FOLDER = inPackage('rules')
export const PYTHON_FOLDER = inPackage('python')
export const VENDOR_FOLDER = inPackage('dist', 'vendor')
export const PROMPTS_FOLDER = [here, 'prompts'].join(path.sep)
export const VERSION = (JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as { version: string }).version
