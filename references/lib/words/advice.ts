/** Checks words against the repository. What it finds is advice to their writer, and stops nothing. */
import { firstOfEach } from "../base/collections.ts";
import { asValue } from "../base/errors.ts";
import { encode, fileName, pathsOf, storedPath } from "../base/paths.ts";
import { firstFew, plural, shownPath } from "../base/text.ts";
import type { Comparison } from "../git/diff.ts";
import { absentWords, openSnapshot } from "../git/snapshot.ts";
import type { Gated } from "../protocol.ts";
import { type Labels, statedCount } from "../recap/apply_labels.ts";
import { shortId } from "../recap/identity.ts";
import { redact } from "../secrets/redact.ts";

/** Advice on a description, a summary and labels: false names, dead links and typed counts. */
export async function adviceOnWords(gated: Gated, { description }: Labels): Promise<string[]> {
  const { recap: { derived, summary, groups, rows }, comparison } = gated;
  const labels = rows.flatMap(({ label, labelSource }) => labelSource === "rule" ? [] : label);
  const texts = [description, summary, ...groups.map(({ summary }) => summary), ...labels];
  const prose = [...new Set(texts)].map((text) => text.replace(FENCED, ""));
  // Advice repeats a name, and a password may look like one.
  const quotable = prose.map((text) => derived?.hideKnown(redact(text)) ?? text);
  const [names, links] = await Promise.all([
    adviceOnNames(gated, quotable).catch(noAdvice),
    comparison && derived ? adviceOnLinks(comparison, prose).catch(noAdvice) : [],
  ]);
  const counts = [...new Set(prose.flatMap((text) => statedCount(text) ?? []))].map((count) =>
    `"${count}" is not checked; if it counts this change, leave that to the recap`
  );
  const secrets = derived && derived.hideKnown(description) !== description
    ? ["the description quotes a value that the recap hides as a secret; take it out"]
    : [];
  return [...secrets, ...names, ...links, ...counts];
}

/** Commit messages may link and count as they like, so only their names are checked. */
export function adviceOnCommits(gated: Gated): Promise<string[]> {
  const messages = gated.recap.derived?.commits.map(({ subject, body }) => `${subject}\n${body}`);
  return adviceOnNames(gated, messages ?? []).catch(noAdvice);
}

/** Where git cannot answer, as in a clone that lacks the files, nothing is known to be wrong. */
function noAdvice(error: unknown): string[] {
  asValue(error);
  return [];
}

/** Git reads the repository once for each name, so a release's messages must not all be asked. */
const MOST_SOUGHT = 40;

/** A block of code, which may quote anything. */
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

/**
 * What prose spells as a name from the code. Of a dotted name or a path, that is its last part.
 *
 * ```ts
 * assert.deepEqual(namesIn("Call api.sendAll() in src/job.py, on macOS."), ["sendAll", "job.py"]);
 * ```
 */
export function namesIn(text: string): string[] {
  const prose = text.replace(FENCED, "").replace(TRAILER, "").replace(ADDRESS, "");
  return (prose.match(COMPOUND) ?? []).flatMap((compound) => {
    // Markdown has underscores round what it stresses.
    const last = compound.replace(/^_+|(?<!_)_+$/g, "").split("/").at(-1) ?? "";
    if (FILE_NAME.test(last)) return last;
    const word = last.split(".").at(-1) ?? "";
    return IDENTIFIER.test(word) ? word : [];
  });
}

/** The names that are nowhere. They are sought in the diff, the paths and then the files. */
async function adviceOnNames({ comparison, change }: Gated, texts: string[]): Promise<string[]> {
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
  const nowhere = firstFew(names.filter((name) => absent.includes(stemOf(name))), 20);
  return nowhere ? [`not found in this change or the repository: ${nowhere}`] : [];
}

/** Prose may put a name in the plural, as in "two `retryCount`s" or "the userIds". */
function stemOf(name: string): string {
  return name.toLowerCase().replace(/^(\w+)s$/, "$1");
}

/** A file at a commit, on any host: `/blob/ID/src/(app)/a.md?plain=1#L4-L9`. */
const LINK =
  /https?:\/\/[^\s()]{1,300}?\/(?:blob|blame|src|src\/commit)\/([\da-f]{7,64})\/((?:[^\s?#()<>"`]|\([^\s()]*\))+)(?:\?[\w=&-]*)?(?:#([^\s()<>]*))?/g;

/** The links to either end of the range that lead nowhere. */
async function adviceOnLinks({ repository, ends }: Comparison, texts: string[]): Promise<string[]> {
  const links = texts.flatMap((text) => [...linksIn(text), ...placesIn(text, ends.head)]);
  const advice: string[] = [];
  for (const end of new Set([ends.base, ends.head])) {
    const own = links.filter(({ commit }) => end.startsWith(commit.slice(0, 7)));
    if (own.length === 0) continue;
    const { paths, read } = await openSnapshot(repository, end);
    const lengths = new Map<string, number>();
    await read(new Set(own.map(({ path }) => path)), (path, text) => {
      lengths.set(path, text.replace(/\n$/, "").split("\n").length);
    });

    for (const { commit, path, line, isPlace } of own) {
      const length = lengths.get(path) ?? Infinity;
      const isFolder = () => paths.values().some((file) => file.startsWith(`${path}/`));
      if (!end.startsWith(commit)) advice.push(`a link has ${commit} for the commit ${end}`);
      else if (!paths.has(path) && !isPlace && !isFolder()) {
        advice.push(`a link leads to ${shownPath(path)}, which is no file at ${shortId(end)}`);
      } else if (line > length) {
        const size = plural(length, "line");
        advice.push(`a link leads to line ${line} of ${shownPath(path)}, which has ${size}`);
      }
    }
  }
  return [...new Set(advice)];
}

/** A link, with the last line that it points at, or 0. A mere place may give only part of its path. */
type Link = { commit: string; path: string; line: number; isPlace?: boolean };

/** `dir/file.c:12` in backticks, and `[words](dir/file.c#L12)`. */
function placesIn(text: string, commit: string): Link[] {
  const found = text.matchAll(/(?<=`|\]\()([\w./-]{1,300})(?::|#L)(\d+)/g);
  return [...found].map(([, path = "", at]) => ({ commit, path, line: Number(at), isPlace: true }));
}

function linksIn(text: string): Link[] {
  return Array.from(text.matchAll(LINK), ([, commit = "", address = "", anchor = ""]) => {
    // A bare address may end a sentence.
    const file = address.replace(/[.,;:!/]$/, "");
    // Bitbucket has `#a.ts-4` or `#lines-4:9` where the others have `#L4` or `#L4-L9`.
    const usual = anchor.replace(`${fileName(file)}-`, "L").replace("lines-", "L");
    const [, first, last] = /^L(\d+)(?:[-:]L?(\d+))?/.exec(usual) ?? [];
    return { commit, path: decoded(file), line: Number(last ?? first ?? 0) };
  });
}

/** An address escapes a name's bytes, which need not be UTF-8. */
function decoded(file: string): string {
  const byte = (_: string, hex: string): string => String.fromCharCode(parseInt(hex, 16));
  return storedPath(encode(file).replace(/%([\da-f]{2})/gi, byte));
}
