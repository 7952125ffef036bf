/** Names from standard libraries and test frameworks, and names that most types have, in lower case. */
const UBIQUITOUS = new Set(
  `add all any append apply args array assert bind bool boolean box buffer build byte call cap catch char clear clone
  close concat config constructor contains context copy count create ctx data date debug decode default delete describe
  dict dispose done double each emit empty encode end entries equal equals err error errorf every exception execute
  exists expect extend false fatal file filter find first flat float flush fmt format from get has hash includes index info
  init insert instance int integer into items iter join json keys last len length list load lock log logger long main
  make map match math max message min name new next nil none now null number object ok open option options parse path
  pop print printf println promise push put range read reduce remove replace request reset resolve response result run
  self send set size slice some sort split sprintf start state status stop str stream string strip super task test text
  then this time trim true type unlock unwrap update value values vec void wait warn write
  addall addeventlistener arraylist asref as_ref as_str assertequals assertfalse asserttrue compareto containskey
  endswith findindex flatmap foreach getclass gethashcode getinstance getmessage getname gettype getvalue hashcode hashmap
  hashset indexof into_iter isempty is_empty is_none isnullorempty is_some map_err saturating_add saturating_sub
  settimeout size_t startswith toarray
  tolist tolowercase to_owned to_s tostring to_string touppercase trygetvalue try_from unwrap_or valueof`.split(/\s+/),
)

const IDENTIFIER = /^[A-Za-z_]\w{2,60}[?!]?$/
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[A-Za-z\d]_[A-Za-z\d]/

/** Whether a name is a plain identifier, and so is safe to put in a pattern or a prompt. */
export const isSearchable = (name: string): boolean => IDENTIFIER.test(name) && !name.startsWith('__')

export const isUbiquitous = (name: string): boolean => UBIQUITOUS.has(name.toLowerCase())

/** A name of several words rarely means two things in one repository. */
export const isDistinctive = (name: string): boolean => SEVERAL_WORDS.test(name) && !isUbiquitous(name)

export const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? []
