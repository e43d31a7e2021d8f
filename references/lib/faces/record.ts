/**
 * The recap as a `diff-recap/1` record, in YON. Other tools read this format, so the `@CFG` keys
 * are frozen and everything else goes in a `@MAP`.
 */
import { gitQuoted, rawPath, shownPath } from "../base/paths.ts";
import { plural, UNPRINTABLE } from "../base/text.ts";
import { CAUSES } from "../recap/causes.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { VERSION } from "../recap/identity.ts";
import { describeSymbols } from "../recap/symbol_words.ts";
import type { Group, Importer, Recap, Row } from "../recap/types.ts";

const HEAD =
  '@DOC ver=2.0 | id=diff-recap | title="Diff recap" | kind=context | profile=exec | fmt=min';
const TRUST = { clean: "high", partial: "med", barren: "low" } as const;

/** A key of a `@MAP`, and its value. A key with no value is left out. */
type Mapping = readonly [string, string | false | null | undefined];

export function writeRecord(recap: Recap, now: Date): string {
  const { rows, range, noDiff } = recap;
  return [
    HEAD,
    envelope(recap, now),
    `@CFG id=subject | set=[name=${quote(words(recap.name))},kind=repo,` +
    `purpose=${quote(words(recap.intent))},intent_status=${recap.intent ? "stated" : "absent"}]`,
    rows.map(rowRecord).join("\n"),
    map("groups", recap.groups.map((group) => [words(group.name), groupSummary(group)])),
    map("provenance", provenance(recap)),
    map(
      "range",
      Object.entries({
        base: range.base,
        head: range.head,
        digest: recap.digest,
        last_seen: range.lastSeen,
      }),
    ),
    map("filter", numbered(range.paths.map(exactPath))),
    map("renames", perRow(rows, (row) => row.oldPath && exactPath(row.oldPath))),
    map("flags", perRow(rows, (row) => row.flags.join(" "))),
    map("kinds", perRow(rows, (row) => row.kind !== row.group && row.kind)),
    map("summary", [["text", words(recap.summary)]]),
    map("gaps", numbered(recap.gaps.map(words))),
    map("notes", numbered(recap.notes.map(words))),
    map("no_diff", noDiff ? [["cause", noDiff.cause], ["next", words(noDiff.next)]] : []),
    map(
      "symbols",
      perRow(rows, (row) => row.symbols && words(describeSymbols(row.symbols, Infinity))),
    ),
    ...derivedMaps(recap),
    ...blastMaps(recap),
  ].filter(Boolean).join("\n") + "\n";
}

function envelope({ range, totals, gateStatus }: Recap, now: Date): string {
  const fields = [
    "schema_version=diff-recap/1",
    `computed_at:ts=${now.toISOString().replace(/\.\d+/, "")}`,
    "ephemeral:bool=true",
    "tool=diff-recap",
    `range=${quote(words(range.spec))}`,
    'repo="."',
    `total_files:int=${totals.files}`,
    `total_added:int=${totals.added}`,
    `total_removed:int=${totals.removed}`,
    `attested:bool=${gateStatus !== "barren"}`,
    `gate_status=${gateStatus}`,
    `overall_trust=${TRUST[gateStatus]}`,
  ];
  return `@CFG id=recap | set=[${fields.join(",")}]`;
}

const rowId = (index: number): string => `file.f${index + 1}`;

function rowRecord(row: Row, index: number): string {
  const group = /^[\w-]+$/.test(row.group) ? row.group : quote(words(row.group));
  return `@CFG id=${rowId(index)} | set=[path=${quote(exactPath(row.path))},status=${row.status},` +
    `added:int=${row.added},removed:int=${row.removed},group=${group},` +
    `label=${quote(words(flaggedLabel(row)))}]`;
}

function perRow(rows: readonly Row[], valueOf: (row: Row) => Mapping[1]): Mapping[] {
  const pairs: Mapping[] = [];
  rows.forEach((row, index) => {
    const value = valueOf(row);
    if (value) pairs.push([rowId(index), value]);
  });
  return pairs;
}

function groupSummary({ name, summary, files, added, removed }: Group): string {
  const count = plural(files, "file").replaceAll(",", "");
  return `${words(summary || name)} (${count}, +${added}/-${removed})`;
}

function provenance({ rows }: Recap): Mapping[] {
  if (rows.length === 0) return [];
  const counted = ["files", "added", "removed"]
    .map((total): Mapping => [`recap.total_${total}`, "git-attested:high:git diff --numstat"]);
  const written = perRow(rows, (row) => row.labelSource !== "rule" && "supplied:med:labels file");
  return [...counted, ...written.map(([id, source]): Mapping => [`${id}.label`, source])];
}

function derivedMaps({ derived, rows }: Recap): string[] {
  if (!derived) return [];
  const causesOf = ({ lines }: Row): string =>
    CAUSES.filter((cause) => lines?.[cause]).map((cause) => `${cause}=${lines?.[cause]}`).join(" ");
  return [
    map("derived", Object.entries({ version: VERSION, ...derived.basis })),
    map("causes", perRow(rows, causesOf)),
    map("facts", numbered(derived.facts.map(({ text }) => words(text)))),
  ];
}

/** Changed files are named by their rows' ids, which leaves one path to a pair. */
function blastMaps({ derived, rows }: Recap): string[] {
  const blast = derived?.blast;
  if (!blast) return [];
  const ids = new Map(
    rows.flatMap(({ path, oldPath = path }, at) => [[oldPath, rowId(at)], [path, rowId(at)]]),
  );
  const idsOf = (paths: readonly string[]): string => paths.map((path) => ids.get(path)).join(" ");
  const namesOf = (names: readonly string[]): string => words(names.map(shownPath).join(", "));
  const byPath = <T extends { path: string }>(all: readonly T[], valueOf: (own: T[]) => string) =>
    [...Map.groupBy(all, ({ path }) => path)].map((
      [path, own],
    ): Mapping => [exactPath(path), valueOf(own)]);
  const edges = (own: Importer[]): string => idsOf(own.flatMap(({ imports }) => imports));
  return [
    map("blast", [
      ["source", "derived from imports, not attested by git"],
      ["unanalysed", idsOf(blast.unanalysed)],
      ...numbered(blast.notes.map(words)),
    ]),
    map("users", byPath(blast.users, (own) => namesOf(own.flatMap(({ uses }) => uses)))),
    map("importers", byPath(blast.importers, edges)),
    map("indirect", byPath(blast.indirect, edges)),
    map("dangling", byPath(blast.dangling, (own) => idsOf(own.map(({ missing }) => missing)))),
    map(
      "dangling_names",
      byPath(blast.dangling_names, (own) => namesOf(own.map(({ name }) => name))),
    ),
  ];
}

/** A `@MAP` record, or nothing where it would be empty. */
function map(name: string, pairs: readonly Mapping[]): string {
  const items = pairs.flatMap(([key, value]) => value ? `${quote(key)}->${quote(value)}` : []);
  return items.length > 0 ? `@MAP name=${name} | pairs=[${items.join(",")}]` : "";
}

function numbered(values: readonly string[]): Mapping[] {
  return values.map((value, index) => [String(index + 1), value]);
}

/** YON has these four escapes and no others, so JSON's encoding would corrupt a value. */
const ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t" };

function quote(text: string): string {
  return `"${text.replace(/[\\"\n\t]/g, (char) => ESCAPES[char] ?? char)}"`;
}

/** YON cannot escape a carriage return or a bidi override, so such a name is C-quoted. */
function exactPath(path: string): string {
  const isSafe = /^[ -~]*$/.test(path) || path.replace(/[\t\n]/g, "").search(UNPRINTABLE) < 0;
  return isSafe ? path : gitQuoted(rawPath(path));
}

/** This format's older checker misreads a double quote, and takes `@CFG id=` anywhere for a row. */
export function words(text: string): string {
  return text.replaceAll('"', "'").replace(/@(?=CFG\s+id=)/g, "＠");
}
