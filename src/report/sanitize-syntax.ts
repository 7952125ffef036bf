// What GitHub or GitLab acts on in a comment. One text is made safe for both, so that no renderer needs to know which.

/** Both forges look for these in rendered text, where only code is exempt. Each match starts inside the word at fault. */
const ACTIVE_TEXT = [
  // Mentions, addresses, formulas, and references by number.
  /@|\$|:\/\/|www\.|[#!&]\d|gh-\d/gi,
  // Commits, and the keys of outside trackers such as Jira.
  /\b[\da-f]{7,64}\b|\b[A-Z][A-Z\d_]+-\d/g,
  // GitLab's labels and milestones, whose names may be quoted or in any script.
  /[~%](?![.,:;!?)]{0,3}(?:\s|$))/g,
  // GitLab's other references: to a project, a wiki page, or a thing of a named kind.
  /(?<=\w)\/[\w.-]{1,255}>|(?<=\[\[)[^[]|\*iteration:/g,
  /(?<=\[)(?:issue|work_item|epic|cadence|vulnerability|feature_flag|contact|wiki_page):/g,
  // GitLab runs a line such as `/merge` as a quick action, with the rights of Plumbline's token.
  /(?<=\n)\//g,
]

/** The offsets in `text` at which a forge would act. */
export function activeOffsets(text: string, startsLine: boolean): Set<number> {
  const offsets = ACTIVE_TEXT.flatMap(pattern => [...text.matchAll(pattern)].map(({ index }) => index))
  return new Set(startsLine && text.startsWith('/') ? [0, ...offsets] : offsets)
}

/**
 * Indents the lines of finished Markdown that look like quick actions. By then only code blocks can hold one, but older
 * versions of GitLab find the end of a code block with a pattern that a fence inside the code can fool.
 */
export const withoutQuickActions = (markdown: string): string => markdown.replace(/^(?=\/\w+(?:\s|$))/gm, ' ')

/** A forge runs or draws a code block in these languages instead of showing it. */
const ACTIVE_LANGUAGE =
  /^(suggestion|mermaid|math|geojson|topojson|stl|glql|(c4)?plantuml|\w+diag$|bpmn|bytefield|d2|dbml|ditaa|erd|excalidraw|graphviz|nomnoml|pikchr|structurizr|svgbob|umlet|vega|wavedrom)/i

export const plainLanguage = (language: string | null | undefined): string =>
  language && /^[a-z][\w+#-]{0,19}$/i.test(language) && !ACTIVE_LANGUAGE.test(language) ? language : ''
