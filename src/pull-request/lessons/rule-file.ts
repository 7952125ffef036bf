import { stringify } from 'yaml'
import { paragraphs } from '../../agent/prompt.ts'
import type { ForgeMarkup } from '../../domain/forge.ts'
import type { TextFile } from '../../domain/rule.ts'
import { codeBlock, codeSpan } from '../../report/sanitize.ts'
import { link } from '../../report/summary-items.ts'
import { clip, oneLine } from '../../report/text.ts'
import type { Lesson } from './lessons.ts'

const RULE_FOLDER = '.github/plumbline'
const MAX_NAME_WORDS = 6
const MAX_WORD_LENGTH = 12
const MAX_TITLE_LENGTH = 200
/** Servers commonly refuse an address of 8 KB, and a redirect to the sign-in page makes it longer. */
const MAX_URL_LENGTH = 5000
/** Keeps a reviewer from reading "do not report X" as leave to pass over the code around X. */
const ONLY_THIS = 'This rule covers only what it names. Review everything else in these files as usual.'

function freePath(name: string, taken: string[]): string {
  const words = name.toLowerCase().match(new RegExp(`[a-z\\d]{1,${MAX_WORD_LENGTH}}`, 'g')) ?? ['lesson']
  const stem = `${RULE_FOLDER}/${words.slice(0, MAX_NAME_WORDS).join('-')}`
  // A README is not read as a rule.
  const used = new Set([`${RULE_FOLDER}/readme.md`, ...taken].map(path => path.toLowerCase()))
  let path = `${stem}.md`
  for (let number = 2; used.has(path); number++) path = `${stem}-${number}.md`
  return path
}

/** The person's own words are always in the file, so that whoever commits it can compare the rule with them. */
function bodyOf({ rule, words, finding }: Lesson): string {
  if (rule.text !== words) return paragraphs(rule.text, `In the team's words: ${words}`)
  const title = finding && codeSpan(clip(oneLine(finding.title).replaceAll('`', ''), MAX_TITLE_LENGTH))
  return paragraphs(words, title && `This was said of the review finding ${title}.`)
}

/** Writes a lesson as a rule file, under a name that is not among the `taken` paths. */
export function ruleFileOf(lesson: Lesson, taken: string[]): TextFile {
  const { paths } = lesson.rule
  const description = `Taught by ${lesson.comment.author.login}`
  const frontMatter = stringify({ description, paths: paths.length > 0 ? paths : undefined }, { lineWidth: 0 })
  return {
    path: freePath(lesson.name, taken),
    text: `---\n${frontMatter}---\n\n${paragraphs(bodyOf(lesson), ONLY_THIS)}\n`,
  }
}

/** The part of a reply that shows the file, and links to the page that commits it to `branch`. */
export function renderRuleFile(file: TextFile, branch: string, markup: ForgeMarkup): string {
  const url = markup.newFileUrl(branch, file)
  const where = `${codeSpan(file.path)} on ${codeSpan(branch)}`
  return paragraphs(
    url.length <= MAX_URL_LENGTH
      ? `To have later reviews follow this, check the rule and ${link('commit it', url)} as ${where}:`
      : `To have later reviews follow this, check the rule, then ${link('create the file', markup.newFileUrl(branch, { ...file, text: '' }))} ${where} and paste it in:`,
    codeBlock(file.text.trimEnd(), 'markdown'),
    'Until you commit it, new findings of this kind get no inline comment on this pull request. They are still in the summary, and still count for `fail-on`.',
  )
}
