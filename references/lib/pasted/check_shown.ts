/**
 * Holds what a pasted recap shows against itself and against git. It redoes no folding and no
 * kinds, so a recap keeps verifying when those rules change.
 */
import { plainPath, shownPath } from "../base/paths.ts";
import { plural } from "../base/text.ts";
import { flagsOf, flagWords } from "../recap/flags.ts";
import { tally } from "../recap/tally.ts";
import type { Counts, FileChange } from "../recap/types.ts";
import { counts, sized } from "../view/document.ts";
import { type Item, itemsOf, leadsOf, partsOf, readingIn, type Shown } from "./shown.ts";

const ONCE_EACH = {
  recap: { headline: "headline", range: "range line", sum: "Σ line", trailer: "Trust line" },
  card: { range: "range line", trailer: "Trust line" },
} as const;

/** A difference, unless the two are the same. */
export function differ(
  { line }: { line: number },
  what: string,
  shown: string,
  source: string,
  actual: string,
): string[] {
  return shown === actual ? [] : [`line ${line}: ${what} shows ${shown}, but ${source} ${actual}`];
}

/** What is wrong with a recap whatever git says: missing parts, and sums that do not add up. */
export function* faultsAlone(shown: Shown): Generator<string> {
  const start = shown.find(({ type }) => type !== "prose")?.line;
  const parts =
    ONCE_EACH[itemsOf(shown, "headline", "card")[0]?.type === "card" ? "card" : "recap"];
  for (const [type, name] of Object.entries(parts)) {
    const { length } = shown.filter((item) => item.type === type);
    if (length !== 1) {
      yield `line ${start}: this recap has ${length || "no"} ${name}${length ? "s" : ""}`;
    }
  }
  for (const { line } of itemsOf(shown, "broken")) {
    yield `line ${line}: this stands in the recap, and cannot be read as a line of one`;
  }
  for (const { line, base } of parts === ONCE_EACH.recap ? itemsOf(shown, "range") : []) {
    if (!base) yield `line ${line}: this range names no two ends`;
  }

  const rows = tally(itemsOf(shown, "file", "fold"));
  const theRows = (item: Item, what: string, sum: Counts): string[] =>
    differ(item, what, counts(sum), "the rows add up to", counts(rows));
  for (const item of shown) {
    if (item.type === "headline") {
      yield* differ(item, "the headline", sized(item), "the rows add up to", sized(rows));
    }
    if (item.type === "split") yield* theRows(item, "the split by kind", tally(item.parts));
    if (item.type === "sum") yield* theRows(item, "the Σ line", item);
    if (item.type === "caption") yield* captionFaults(item, rows.files);
  }
  yield* subtotals(shown);

  if (!itemsOf(shown, "trailer")[0]?.countsOnly) return;
  const derived = itemsOf(shown, "fact")[0] ?? readingIn(shown);
  if (derived) yield `line ${derived.line}: this recap says that it has counts only, and has more`;
}

function captionFaults(caption: Item<"caption">, files: number): string[] {
  const ofKinds = caption.kinds.reduce((sum, kind) => sum + kind.files, 0);
  return [...new Set([caption.files, caption.kinds.length > 0 ? ofKinds : files])].flatMap((
    count,
  ) =>
    differ(
      caption,
      "the caption",
      plural(count, "file"),
      "the rows add up to",
      plural(files, "file"),
    )
  );
}

function* subtotals(shown: Shown): Generator<string> {
  const groups: { heading: Item<"group">; rows: Counts[] }[] = [];
  for (const item of itemsOf(shown, "group", "file", "fold")) {
    if (item.type === "group") groups.push({ heading: item, rows: [] });
    else if (groups.length > 0) groups.at(-1)?.rows.push(item);
    else yield `line ${item.line}: this row is in no group`;
  }
  for (const { heading, rows } of groups) {
    const sum = rows.length > 0 ? counts(tally(rows)) : "nothing";
    yield* differ(heading, "the group", counts(heading), "its rows add up to", sum);
  }
  for (const [heading, leads] of leadsOf(shown)) {
    const inTable = heading ? counts(heading) : "no such group";
    for (const lead of leads) {
      yield* differ(lead, "the group", counts(lead), "the table has", inTable);
    }
  }
}

/** Listed rows must equal git's, and the folded rows together must equal the rest. */
export function* faultsAgainst(shown: Shown, changes: readonly FileChange[]): Generator<string> {
  const unlisted = new Map(changes.map((change) => [change.path, change]));
  const listed = new Set<string>();
  // A recap that names no version may have a written label that ends like a flag.
  const mayLookFlagged = itemsOf(shown, "trailer").some(({ version, hasLabels }) =>
    !version && hasLabels
  );
  for (const row of itemsOf(shown, "file")) {
    const change = unlisted.get(row.path);
    if (change) yield* rowFaults(row, change, mayLookFlagged);
    else {
      const fault = listed.has(row.path) ? "is listed twice" : "is not in git's diff";
      yield `line ${row.line}: ${shownPath(row.path)} ${fault}`;
    }
    unlisted.delete(row.path);
    listed.add(row.path);
  }

  const rest = [...unlisted.values()];
  const folds = itemsOf(shown, "fold");
  const [first] = folds;
  if (!first) {
    for (const change of rest) {
      const row = `${shownPath(change.path)} (${change.status}, ${counts(change)})`;
      yield `${row} is in git's diff, but has no row`;
    }
    return;
  }
  yield* differ(
    first,
    "the folded rows' sum",
    sized(tally(folds)),
    "git's other files are",
    sized(tally(rest)),
  );
  for (const fold of folds) yield* foldFaults(fold, rest);
}

function* rowFaults(
  row: Item<"file">,
  change: FileChange,
  mayLookFlagged: boolean,
): Generator<string> {
  const git = (shown: string, actual: string): string[] =>
    differ(row, shownPath(row.path), shown, "git says", actual);
  const origin = (path?: string): string => path ? `old path ${shownPath(path)}` : "no old path";
  yield* git(`status ${row.status}`, `status ${change.status}`);
  if (row.markedAs) yield* git(`the mark of ${row.markedAs}`, `the mark of ${change.status}`);
  yield* git(origin(row.oldPath), origin(change.oldPath));
  yield* git(counts(row), counts(change));

  // Whether a file is in LFS goes by attributes, and so is derived.
  const { flags, hasRuleMark } = partsOf(row.label);
  const [claimed, actual] = [
    flags.filter((flag) => flag !== "LFS pointer"),
    flagWords(change, flagsOf(change)),
  ];
  const listed = (flags: readonly string[]): string =>
    flags.length > 0 ? `(${flags.join(", ")})` : "no flag";
  if (actual.length > 0 || hasRuleMark || !mayLookFlagged) {
    yield* git(listed(claimed), listed(actual));
  }
}

/** Which files a fold stands for is not shown, but there must be enough where it says they are. */
function* foldFaults(fold: Item<"fold">, rest: readonly FileChange[]): Generator<string> {
  const { folders, line } = fold;
  if (folders.length === 0) return;
  const [to = "", from] = folders.toReversed();
  const there = tally(
    rest.filter(({ path, oldPath }) =>
      (to === "" || to.endsWith("/")) && plainPath(path).startsWith(to) &&
      (from === undefined || oldPath === from + path.slice(to.length))
    ),
  );
  if (there.files >= fold.files && there.added >= fold.added && there.removed >= fold.removed) {
    return;
  }
  const where = folders.map((folder) => shownPath(folder || "./")).join(" → ");
  yield `line ${line}: ${where} shows ${sized(fold)}, but git has only ${sized(there)} there`;
}
