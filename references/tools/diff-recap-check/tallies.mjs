/** Finds the numbers that a group's summary claims. */

/** @typedef {{ files?: bigint, added?: bigint, removed?: bigint }} Claim */

const NUMBER = String.raw`\d+(?:,\d{3})*`;
const FILES = String.raw`(?<files>${NUMBER}) files?\b`;
const ADDED = String.raw`\+(?<added>${NUMBER})`;
const REMOVED = String.raw`[-−–](?<removed>${NUMBER})`;
const GAP = "[ ,;:·/]{0,3}";

/** Every part is optional, so the match must be checked for having any. */
const TALLY = new RegExp(
  String.raw`(?<=^|[\s(\[:;])(?=[\d+−–-])(?:${FILES})?(?:${GAP}${ADDED})?(?:${GAP}${REMOVED})?`,
  "g",
);

/**
 * We write `(2 files, +112/-6)`. Others leave out the brackets, the files, or a side that is
 * zero. One number alone in the middle of a sentence ("returns -1 on failure") claims nothing.
 *
 * @param {string} summary
 * @returns {Claim[]}
 */
export function talliesIn(summary) {
  const parts = [...summary.matchAll(TALLY)].flatMap(({ 0: text, index, groups = {} }) => {
    const { files, added, removed } = groups;
    const count = [files, added, removed].filter(Boolean).length;
    const [before, after] = [summary[index - 1] ?? "", summary[index + text.length] ?? ""];
    const standsAlone = after === "" || "([".includes(before || " ") && ")]".includes(after);
    return count > 1 || count === 1 && standsAlone ? [{ files, added, removed }] : [];
  });
  const number = (/** @type {string} */ digits) => BigInt(digits.replaceAll(",", ""));
  return parts.map(({ files, added, removed }) => ({
    ...files && { files: number(files) },
    ...(added || removed) && { added: number(added ?? "0"), removed: number(removed ?? "0") },
  }));
}
