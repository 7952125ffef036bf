import { defineConfig } from 'vitest/config'

/**
 * The files of a group share workers, which load the source and GitHub's schemas once. Each group gets new workers,
 * because starting git costs more the larger the worker has grown, and that is much of the suite's time.
 */
const GROUPS = {
  'pull-request': ['pull-request/**'],
  action: ['action/**', 'trust/**', 'lessons/**', 'leads/**', 'cost/**'],
  forges: ['adapters/github/**', 'adapters/gitlab/**', 'cli/forge/**', 'memory/**', 'stats/**'],
  commands: ['cli', 'agents/**', 'config/**', 'fix/**', 'setup/**'],
  review: ['agent/**', 'review/**', 'findings/**', 'secrets/**'],
  git: ['adapters/git/**', 'dispatch/**', 'lab/**'],
}

const testsIn = (folders: string[]): string[] => folders.map(folder => `__tests__/${folder}/*.test.ts`)

export default defineConfig({
  // Without Vite's `development` condition, the Markdown parser is the faster build that dist/ holds.
  ssr: { resolve: { conditions: ['node'] } },
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // On Linux, one heap in huge pages leaves fewer pages to copy for each child process.
    env: {
      GLIBC_TUNABLES: ['hugetlb=1', 'arena_max=1', `top_pad=${2 ** 26}`, `trim_threshold=${2 ** 30}`]
        .map(setting => `glibc.malloc.${setting}`)
        .join(':'),
    },
    projects: [
      ...Object.entries(GROUPS).map(([name, folders]) => ({ name, include: testsIn(folders) })),
      { name: 'other', include: testsIn(['**']), exclude: testsIn(Object.values(GROUPS).flat()) },
    ].map(test => ({ extends: true, test })),
  },
})
