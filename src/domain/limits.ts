export const MAX_CHANGED_FILES = 20_000
export const MAX_FILE_BYTES = 8 * 1024 * 1024
export const MAX_FILE_DIFF_LINES = 200_000
/** The two limits on the whole diff do not count files that are skipped for their path or size. */
export const MAX_DIFF_BYTES = 64 * 1024 * 1024
export const MAX_DIFF_LINES = 1_500_000
/** A changed line is shown whole up to this length, which is more than anyone types. */
export const MAX_WHOLE_LINE_LENGTH = 16_000
/** A longer changed line, and any unchanged line, is cut to this length for the model. */
export const MAX_LINE_LENGTH = 2000
export const MAX_INLINE_COMMENTS = 25
/** The longest comment that every forge accepts. */
export const MAX_COMMENT_LENGTH = 65_536
