/** Finds the names in some prose that are nowhere in the change or the repository. */
import { firstOfEach } from "../base/lists.ts";
import { pathsOf } from "../base/paths.ts";
import { firstFew } from "../base/text.ts";
import { absentWords, openSnapshot } from "../git/snapshot.ts";
import type { Gated } from "../protocol.ts";

/** Git reads the repository once for each name, so a release's messages must not all be asked. */
const MOST_SOUGHT = 40;

const FENCED = /^[ \t>]*(`{3,}|~{3,})[^]*?(?:^[ \t>]*\1|(?![^]))/gm;
/** `https://a.io/b_c`, `first_last@a.io` or `@some_handle`. */
const ADDRESS = /(?<!\S)\S*@\S*|:\/\/\S*/g;
/** `Co-authored-by: A. deVries`, or `Change-Id: I8f3`. */
const TRAILER = /^[A-Z][a-z]*(?:-\w+)+: .*/gm;

/** A word with the dots, slashes and hyphens that join it to others: `src/api.retry_count`. */
const COMPOUND = /[\p{L}\p{N}_]+(?:[./-][\p{L}\p{N}_]+)*/gu;
/** `limit.ts`. A product such as `Node.js` has a capital. */
const FILE_NAME =
  /^(?![A-Z]\w*\.js$)[\w.-]+\.(?:[cm]?[jt]sx?|vue|py|go|rs|rb|java|kt|swift|[ch]|cc|cpp|cs|php|sh|sql|s?css|html|md|rst|json|ya?ml|toml|xml)$/;
/** `retry_count` or `retryCount`, and neither `iPhone` nor `macOS`. */
const IDENTIFIER = /^(?=\w+$)(?:[a-z][a-z\d]*_[a-z]|[a-z]{2}[a-z\d]*(?!OS$)[A-Z])/;

/** Text without its code blocks, which may quote anything. */
export function proseOf(text: string): string {
  return text.replace(FENCED, "");
}

/**
 * What prose spells as a name from the code. Of a dotted name or a path, that is its last part.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(namesIn("Call api.sendAll() in src/job.py, on macOS."), ["sendAll", "job.py"]);
 * ```
 */
export function namesIn(text: string): string[] {
  const compounds = proseOf(text).replace(TRAILER, "").replace(ADDRESS, "").match(COMPOUND) ?? [];
  return compounds.flatMap((compound) => {
    // Markdown has underscores round what it stresses.
    const last = compound.replace(/^_+|(?<!_)_+$/g, "").split("/").at(-1) ?? "";
    if (FILE_NAME.test(last)) return last;
    const word = last.split(".").at(-1) ?? "";
    return IDENTIFIER.test(word) ? word : [];
  });
}

/** One line of advice, or none. Names are sought in the diff, the paths and then the files. */
export async function adviceOnNames(
  { comparison, change }: Gated,
  texts: readonly string[],
): Promise<string[]> {
  if (!comparison || !change) return [];
  let names = firstOfEach(texts.flatMap(namesIn), stemOf);
  const dropThoseIn = (lines: Iterable<string>): void => {
    const text = [...lines].join("\n").toLowerCase();
    names = names.filter((name) => !text.includes(stemOf(name)));
  };

  dropThoseIn(change.files.flatMap(({ git }) => pathsOf(git)));
  for (const { pair } of change.files) {
    if (names.length > 0) dropThoseIn((await pair.patch()).hunks.flatMap(({ lines }) => lines));
  }
  const { repository, ends: { head } } = comparison;
  if (names.length > 0) dropThoseIn((await openSnapshot(repository, head)).paths);

  const absent = await absentWords(repository, head, names.slice(0, MOST_SOUGHT).map(stemOf));
  const nowhere = names.filter((name) => absent.includes(stemOf(name)));
  return nowhere.length > 0
    ? [`not found in this change or the repository: ${firstFew(nowhere, 20)}`]
    : [];
}

/** Prose may put a name in the plural, as in "two `retryCount`s" or "the userIds". */
function stemOf(name: string): string {
  return name.toLowerCase().replace(/^(\w+)s$/, "$1");
}
