/** Holds the causes, the split by kind and the facts that a recap shows against those found now. */
import { shownPath } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { CAUSES, sumCauses, sumToRead, toRead } from "../recap/causes.ts";
import { tallyKinds } from "../recap/group_rows.ts";
import type { Counts, Derived, Row } from "../recap/types.ts";
import { andMore, counts } from "../view/phrases.ts";
import { differ } from "./check_shown.ts";
import { type Figures, type Item, itemsOf, partsOf, type Shown } from "./shown.ts";

/** What reading the two sides gives now. */
export interface Truth {
  readonly rows: readonly Row[];
  readonly derived: Derived;
}

const FOUND = "reading the change gives";

export function* faultsInDerived(shown: Shown, truth: Truth): Generator<string> {
  yield* causeFaults(shown, truth);
  yield* kindFaults(shown, truth);
  yield* factFaults(shown, truth);
}

function* causeFaults(shown: Shown, { rows }: Truth): Generator<string> {
  const actual = sumCauses(rows);
  for (const headline of itemsOf(shown, "headline")) {
    const claimed: Record<string, number> = {
      read: headline.added + headline.removed,
      ...headline.lines,
    };
    for (const cause of new Set([...CAUSES, ...Object.keys(claimed)])) {
      const count = (lines: Readonly<Record<string, number>>): string =>
        `${grouped(lines[cause] ?? 0)} ${cause === "read" ? "to read" : cause}`;
      yield* differ(headline, "the headline", count(claimed), FOUND, count(actual));
    }
  }

  const claimedBy = (items: readonly Figures[]): number =>
    items.reduce((sum, { toRead, added, removed }) => sum + (toRead ?? added + removed), 0);
  const check = (
    at: Item,
    what: string,
    items: readonly Figures[],
    source: string,
    count: number,
  ) =>
    differ(at, what, `${grouped(claimedBy(items))} to read`, source, grouped(count) + " to read");
  const unlisted = new Map(rows.map((row) => [row.path, row]));
  for (const item of itemsOf(shown, "file")) {
    const row = unlisted.get(item.path);
    if (row) yield* check(item, shownPath(row.path), [item], FOUND, toRead(row));
    const lfs = (is?: boolean): string => is ? "an LFS pointer" : "no LFS pointer";
    const claimed = lfs(partsOf(item.label).flags.includes("LFS pointer"));
    yield* differ(item, shownPath(item.path), claimed, FOUND, lfs(row?.flags.includes("lfs")));
    unlisted.delete(item.path);
  }
  const folds = itemsOf(shown, "fold");
  if (folds[0]) {
    yield* check(folds[0], "the folded rows' sum", folds, FOUND, sumToRead([...unlisted.values()]));
  }

  let members: Figures[] = [];
  for (const item of itemsOf(shown, "group", "file", "fold").reverse()) {
    if (item.type !== "group") members.push(item);
    else {
      yield* check(item, "the group", [item], "its rows add up to", claimedBy(members));
      members = [];
    }
  }
}

/** With no labels file the groups are the kinds, and the split has no line of its own. */
function* kindFaults(shown: Shown, { rows }: Truth): Generator<string> {
  const kinds = tallyKinds(rows);
  const listed = (parts: readonly (Counts & { kind: string })[]): string =>
    parts.map((part) => `${counts(part)} ${part.kind}`).join(" · ") || "nothing";
  const splits = itemsOf(shown, "split");
  for (const split of splits) {
    yield* differ(split, "the split by kind", listed(split.parts), FOUND, listed(kinds));
  }

  const [trailer] = itemsOf(shown, "trailer");
  if (trailer?.hasWords && splits.length === 0 && kinds.length > 1) {
    yield* differ(shown[0] ?? trailer, "the split by kind", listed([]), FOUND, listed(kinds));
  }
  for (const group of trailer?.hasWords ? [] : itemsOf(shown, "group")) {
    const kind = kinds.find(({ kind }) => kind === group.name);
    if (kind) yield* differ(group, `the kind ${kind.kind}`, counts(group), FOUND, counts(kind));
  }
}

/** The list may stop early, if it says how many facts that leaves out. */
function* factFaults(shown: Shown, { derived: { statements } }: Truth): Generator<string> {
  // Rendering takes backticks away, and wrapping may part one fact or join two.
  const bare = (text: string): string => text.replace(/[`\s]/g, "");
  const facts = itemsOf(shown, "fact");
  let rest = facts.map(({ text }) => bare(text)).join("");
  let stated = 0;
  for (let next; (next = statements[stated]) && rest.startsWith(bare(next.text)); stated++) {
    rest = rest.slice(bare(next.text).length);
  }
  const left = statements.slice(stated);
  if (rest === (left.length > 0 ? bare(andMore(left)) : "")) return;
  const { line = shown[0]?.line, text = "no more" } = facts.at(stated) ?? {};
  yield `line ${line}: the facts have "${text}", but ${FOUND} "${left[0]?.text ?? "no more"}"`;
}
