import type { Report } from '../domain/report.ts'

type Gated = Pick<Report, 'dismissBy'>

/** Who must act to take a finding out of `fail-on`. */
export const whoMayDismiss = ({ dismissBy }: Gated): string =>
  dismissBy === 'others' ? 'someone with write access other than the author' : 'someone with write access'

export const howToDismiss = (report: Gated): string =>
  `To dismiss a finding that has an id, ${whoMayDismiss(report)} comments \`/plumbline dismiss ID\`, with the reason after it.`

/** Shown while a dismissed finding still counts. */
export const howToConfirm = (report: Gated): string =>
  report.dismissBy === 'others'
    ? `With \`dismiss-by: others\`, the author's dismissal only stops repeats. To take a finding out of \`fail-on\`, fix it, or have ${whoMayDismiss(report)} reply \`/plumbline dismiss REASON\` in its thread, then run the review job again.`
    : "The author's resolve or thumbs-down only stops repeats, as does a dismissal without write access. To take a finding out of `fail-on`, fix it, or have someone with write access (the author too) reply `/plumbline dismiss REASON` in its thread, then run the review job again."
