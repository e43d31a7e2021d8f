/** Decides how much of each file the brief shows. Source and configuration are never cut. */
import { heaviestFirst } from "../base/lists.ts";
import { dialectOf, shownPath } from "../base/paths.ts";
import { both } from "../base/sides.ts";
import { firstFew, grouped, plural } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { Comparison } from "../git/diff.ts";
import { parsePatch, readPatches } from "../git/hunks.ts";
import { isTestInput } from "../recap/kinds.ts";
import type { Derived } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import { numberedHunks, type QuotedFile } from "./numbered_hunks.ts";
import {
  asData,
  type BriefPart,
  DATA_MARK,
  firstThatFit,
  PAGE_BYTES,
  sizeOf,
  sizeOfPart,
} from "./pages.ts";
import { CONTEXT } from "./passages.ts";

/** In the order that they are shown. */
const TIERS = ["code", "tests", "prose", "data"] as const;

/** In bytes: what prose and data can count on together, and what is enough to know data by. */
const SHARE = { owed: 6000, leastUseful: 400, ofData: 2000 };

const TRANSLATION = /\.(?:xlf|xliff|pot?|resx|(?:xc)?strings|arb|ftl)$/i;
/** Among tests, such a file is what they are given. */
const RECORDED = /\.(?:[ct]sv|jsonl?|xml|html?|svg|txt|golden)$/i;
/** Code in such a folder is still code. */
const DATA_FOLDER =
  /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?|__snapshots__)\/|(?:^|\/)(?:static|public|assets|data)\/.*\.json$|\.snap$/i;

export interface FilePart extends BriefPart {
  readonly path: string;
  readonly tier: typeof TIERS[number];
  /** What a file of tests has in place of its lines, where those do not fit. */
  readonly outline?: readonly string[];
}

/** The files that have anything to show, each whole. */
export async function fileParts(
  files: readonly ChangedFile[],
  comparison: Comparison,
  { hideKnown }: Derived,
): Promise<FilePart[]> {
  const hasText = ({ causes: { totals } }: ChangedFile) => totals.read + totals.comments > 0;
  // A generated file is shown if the filter is its path, or matches nothing else to read.
  const named = comparison.paths.map((spec) => spec.replace(/^:(?:\/|\([^)]*\))/, ""));
  const wantsAll = named.length > 0 && !files.some(hasText);
  const wanted = files.filter((file) =>
    hasText(file) || file.causes.totals.generated > 0 && (wantsAll || named.includes(file.path))
  );
  const patches = await readPatches(comparison, wanted.map(({ git }) => git), CONTEXT);
  const parts = await Promise.all(wanted.map(async (file): Promise<FilePart> => {
    const [patch, tier] = [patches.get(file.path), tierOf(file)];
    const part = { path: file.path, tier, heading: headingOf(file) };
    const sides = patch?.whole && await redactedSides(file);
    if (!patch || !sides) return { ...part, lines: ["(too large to show)"] };
    const quoted = { file, hunks: parsePatch(patch).hunks, sides, hideKnown };
    const outline = tier === "tests" ? numberedHunks(quoted, "outline") : [];
    return { ...part, lines: numberedHunks(quoted, "whole"), outline };
  }));
  return TIERS.flatMap((tier) => parts.filter((part) => part.tier === tier));
}

/** Each side is redacted whole, since half a key no longer looks like one. One too large gives none. */
async function redactedSides({ pair }: ChangedFile): Promise<QuotedFile["sides"] | undefined> {
  const [before, after] = await Promise.all([pair.before?.text(), pair.after?.text()]);
  if (pair.before && before === undefined || pair.after && after === undefined) return undefined;
  // A carriage return is worth seeing only where one side has them and the other does not.
  const endings = new Set([before, after].flatMap((text) => text?.includes("\r\n") ?? []));
  const ending = endings.size > 1 ? "\n" : /\r?\n/;
  return both((side) =>
    pair[side] && redact({ before, after }[side] ?? "", pair[side].path).split(ending)
  );
}

function tierOf({ kind, path, causes }: ChangedFile): FilePart["tier"] {
  const isData = kind === "asset" || isTestInput(path) || TRANSLATION.test(path) ||
    kind === "tests" && RECORDED.test(path) ||
    DATA_FOLDER.test(path) && dialectOf(path) !== "code";
  if (isData) return "data";
  if (kind === "docs" || causes.totals.read === 0) return "prose";
  return kind === "tests" ? "tests" : "code";
}

function headingOf({ git: { path, oldPath, status }, causes }: ChangedFile): string {
  const { formatting, moved, repeated } = causes.totals;
  const skipped = Object.entries({ formatting, moved, repeated })
    .flatMap(([cause, count]) => count > 0 ? `${grouped(count)} ${cause}` : []);
  const notes = [
    status === "A" && "new",
    status === "D" && "deleted",
    oldPath && `was ${shownPath(oldPath)}`,
    skipped.length > 0 && `lines that need no reading: ${skipped.join(", ")}`,
  ].filter(Boolean);
  return `${DATA_MARK}=== ${shownPath(path)}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

/**
 * Shortens tests, prose and data until they end on the last page that is needed anyway.
 *
 * @param roomAfter The bytes that the last page would have to spare, with these parts in the brief.
 */
export function fitted(
  parts: readonly FilePart[],
  roomAfter: (parts: readonly BriefPart[]) => number,
): BriefPart[] {
  const smallestOf = (tier: FilePart["tier"]): FilePart[] =>
    heaviestFirst(parts.filter((part) => part.tier === tier), (part) => -sizeOfPart(part));
  const shown = new Map<FilePart, BriefPart>(smallestOf("code").map((part) => [part, part]));
  const inOrder = (): BriefPart[] => parts.flatMap((part) => shown.get(part) ?? []);
  for (const part of smallestOf("tests")) shown.set(part, outlined(part));

  const [prose, data] = [smallestOf("prose"), smallestOf("data")];
  const owed = Math.min(SHARE.owed, sizeOfAll([...prose, ...data]));
  let room = roomAfter([...inOrder(), leftOut(parts, shown)]) - SHARE.leastUseful;
  if (owed > Math.max(0, room)) room += PAGE_BYTES;

  for (const part of smallestOf("tests")) {
    const more = sizeOfPart(part) - sizeOfPart(outlined(part));
    if (more > room - owed) continue;
    shown.set(part, part);
    room -= more;
  }
  // Files get equal shares, and what a small one does not need goes to the others.
  const share = (files: readonly FilePart[], most: number, kept: number): void =>
    files.forEach((part, at) => {
      const even = Math.max((room - kept) / (files.length - at), SHARE.leastUseful);
      const cut = cutTo(part, Math.min(room - kept, even, most));
      if (!cut) return;
      shown.set(part, cut);
      room -= sizeOfPart(cut);
    });
  share(prose, Infinity, Math.min(SHARE.ofData, sizeOfAll(data)));
  share(data, SHARE.ofData, 0);
  return [...inOrder(), leftOut(parts, shown)];
}

function sizeOfAll(parts: readonly BriefPart[]): number {
  return parts.reduce((sum, part) => sum + sizeOfPart(part), 0);
}

function outlined(part: FilePart): BriefPart {
  const lines = [...part.outline ?? [], "(cut to titles, and assertions that changed or went)"];
  return sizeOf(lines) < sizeOf(part.lines) ? { ...part, lines } : part;
}

function cutTo(part: BriefPart, bytes: number): BriefPart | undefined {
  if (sizeOfPart(part) <= bytes) return part;
  const mark = (left: number): string => `(cut: ${plural(left, "more line")})`;
  const lines = firstThatFit(part.lines, bytes - sizeOf(["", part.heading, mark(1e6)]));
  if (lines.length === 0) return undefined;
  return { ...part, lines: [...lines, mark(part.lines.length - lines.length)] };
}

function leftOut(parts: readonly FilePart[], shown: ReadonlyMap<FilePart, BriefPart>): BriefPart {
  const absent = parts.filter((part) => !shown.has(part)).map(({ path }) => shownPath(path));
  const isWhole = parts.every((part) => shown.get(part) === part);
  return {
    heading: "## Cut for room",
    lines: isWhole ? [] : [
      "To see a file whole, run this brief again with `-- ':/PATH'` at the end, and no --page.",
      ...absent.length > 0 ? ["Not shown at all:", ...asData(firstFew(absent, 10))] : [],
    ],
  };
}
