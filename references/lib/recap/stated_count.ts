/** Words that count files or lines, which is for git to do. */

const NUMBER = String.raw`(?:\d[\d,]*k?|\d+\.\dk|two|three|four|five|six|seven|eight|nine|ten|` +
  String.raw`eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|` +
  String.raw`(?:dozen|hundred|thousand)(?:s of)?)`;
const UNITS = "(?:files|lines|s?loc|insertions|deletions|additions)";
/** One of these ends the noun phrase: in "429 for large files" the number counts no files. */
const LINK = "(?:a|an|the|and|or|for|of|on|in|to|at|by|as|from|with|when|if|per|is|are|not)";
const ADJECTIVES = String.raw`(?:(?!${LINK} )[a-z-]+ ){0,2}`;

const DIFFSTAT = /\+\d[\d,]* ?[/, ] ?[-−–]\d+/;

const COUNT = new RegExp(
  [
    String.raw`(?<![\w.,#/]|\w-)(?:${NUMBER}\+? ?${ADJECTIVES}${UNITS}|${NUMBER}-(?:file|line))\b`,
    String.raw`(?<![\w.,#/]|\w-)1 ${ADJECTIVES}(?:file|line|insertion|deletion)\b`,
    String.raw`\b(?:files|lines)(?: changed| added| removed)?: ?\d+`,
    DIFFSTAT.source,
    String.raw`\([-−–+]\d[\d,]*\)`,
  ].join("|"),
  "i",
);

/**
 * The first phrase in `words` that states a count of files or lines.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(statedCount("rename across 12 test files"), "12 test files");
 * assert.equal(statedCount("answer HTTP 429 for large files in v2.1"), undefined);
 * ```
 */
export function statedCount(words: string): string | undefined {
  return COUNT.exec(words)?.[0];
}

/** The first count such as `+3/-1`, which a reader would take for git's own. */
export function statedDiffstat(words: string): string | undefined {
  return DIFFSTAT.exec(words)?.[0];
}
