/** Records and pasted recaps, behind one interface. */
import { checkRecord, describeFault } from "../../tools/diff-recap-check/check.mjs";
import { RecapError } from "../base/errors.ts";
import { plainPath } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { drawnIn, type Memo } from "../faces/memo.ts";
import { VERSION } from "../recap/identity.ts";
import { tally } from "../recap/tally.ts";
import type { Basis, FileChange } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import { faultsInDerived, faultsInRecord, misquotedIn } from "./check_derived.ts";
import { faultsAgainst, faultsAlone } from "./check_shown.ts";
import { findRecaps } from "./read/find_recaps.ts";
import { Page } from "./read/seen_lines.ts";
import type { Truth } from "./reread.ts";
import { itemsOf, type NamedRange, partsOf, rangeOf, readingIn, type Shown } from "./shown.ts";

/** What a recap claims, and the ways to test it. Each gives a sentence for every difference. */
export interface Claim {
  readonly form: "record" | "marked" | "unmarked";
  readonly range?: NamedRange;
  readonly gateStatus?: string;
  /** How many files it shows only in a sum. */
  readonly folded: number;
  /** The files whose labels are no longer as they were drawn. */
  readonly retyped?: readonly string[];
  /** There is none where it has counts only, or is of the first shape, which had no more. */
  readonly derived?: Basis & {
    readonly version: string;
    faults(truth: Truth): string[];
    /** The files whose labels it gives to the rules, though the rules give others. */
    misquoted?(truth: Truth): string[];
  };
  /** Git's changes, but as the recap has them wherever the two disagree on what is binary. */
  readonly withItsOwnBinaries?: (changes: readonly FileChange[]) => FileChange[];
  readonly faultsAlone: () => string[];
  readonly faultsAgainst: (
    git: { changes: readonly FileChange[]; evidence: Uint8Array },
  ) => string[];
}

/** Each takes memory, however short it is. A record has no such limit. */
const MOST_LINES = 300_000;

/** The record that `text` is, or every recap that a reader of it would see. */
export function claimsIn(text: string): Claim[] {
  if (isRecord(text)) return [recordClaim(text)];
  if (text.split("\n", MOST_LINES + 1).length > MOST_LINES) {
    throw new RecapError(
      `the text has over ${grouped(MOST_LINES)} lines; give only the recap, or its record`,
    );
  }
  const { lines, codeBlocks } = new Page(text);
  const isDrawn = drawnIn(text);
  return [
    ...findRecaps(lines).map((shown) => shownClaim(shown, isDrawn)),
    ...codeBlocks
      .filter((block) => isRecord(block.text))
      .map((block) => recordClaim(block.text, block.line - 1)),
  ];
}

function isRecord(text: string): boolean {
  return /^[ \t]*[^\s#].*/m.exec(text)?.[0].trim().startsWith("@DOC ") ?? false;
}

/** @param linesAbove How far down the whole text the record starts. */
function recordClaim(text: string, linesAbove = 0): Claim {
  const { record, faults } = checkRecord(text);
  const { cfgs, maps } = record;
  const { version, ...basis } = Object.fromEntries(maps.get("derived")?.values ?? []);
  const described = (found: typeof faults): string[] =>
    found.map((fault) =>
      describeFault(fault.input === "record" ? { ...fault, line: fault.line + linesAbove } : fault)
    );
  const envelope = cfgs.get("recap")?.values;
  const spec = envelope?.get("range");
  const { base, head, digest, last_seen: lastSeen } = Object.fromEntries(
    maps.get("range")?.values ?? [],
  );
  const paths = [...maps.get("filter")?.values.values() ?? []].map(plainPath);
  return {
    form: "record",
    range: spec === undefined ? undefined : { spec, base, head, digest, lastSeen, paths },
    gateStatus: envelope?.get("gate_status"),
    folded: 0,
    derived: version
      ? { ...basis, version, faults: (truth) => [...faultsInRecord(record, truth)] }
      : undefined,
    faultsAlone: () => described(faults),
    faultsAgainst: ({ evidence }) => described(checkRecord(text, { numstat: evidence }).faults),
  };
}

function shownClaim(shown: Shown, isDrawn: Memo["isDrawn"]): Claim {
  const range = rangeOf(shown);
  const [{ gate, attributes, countsOnly, version: named } = {}] = itemsOf(shown, "trailer");
  // Every release that counted the lines to read gave its version, so this one was cut.
  const version = named ?? (readingIn(shown) ? VERSION : undefined);
  const files = itemsOf(shown, "file");
  const faults = (truth: Truth): string[] => [...faultsInDerived(shown, truth)];
  const misquoted = (truth: Truth): string[] => misquotedIn(shown, truth);
  return {
    form: shown[0]?.markers ? "marked" : "unmarked",
    range,
    withItsOwnBinaries(changes) {
      const listed = new Map(files.map((row) => [row.path, row]));
      return changes.map((change) => {
        const { added = 0, removed = 0, label } = listed.get(change.path) ?? {};
        const binary = label === undefined
          ? change.binary
          : partsOf(label).flags.includes("binary");
        return binary === change.binary ? change : { ...change, added, removed, binary };
      });
    },
    gateStatus: gate,
    // Another recap's digests say nothing of this one.
    retyped: isDrawn && shown.some(({ source }) => isDrawn(source))
      ? files.filter(({ source, label }) => !isDrawn(source) && !label.includes(HIDDEN))
        .map(({ path }) => path)
      : [],
    derived: version && !countsOnly
      ? { version, attributes, content: range?.content, faults, misquoted }
      : undefined,
    folded: tally(itemsOf(shown, "fold")).files,
    faultsAlone: () => [...faultsAlone(shown)],
    faultsAgainst: ({ changes }) => [...faultsAlone(shown), ...faultsAgainst(shown, changes)],
  };
}
