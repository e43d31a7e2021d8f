/**
 * The recap as a `diff-recap/1` record, in YON. Other tools read this format, so the `@CFG` keys
 * are frozen and everything else goes in a `@MAP`.
 */
import { gitQuoted, pathsOf, rawPath } from "../base/paths.ts";
import { plural, shownPath, UNPRINTABLE } from "../base/text.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { VERSION } from "../recap/identity.ts";
import { CAUSES } from "../recap/tally.ts";
import type { Group, Importer, Recap, Row } from "../recap/types.ts";

const HEAD =
  '@DOC ver=2.0 | id=diff-recap | title="Diff recap" | kind=context | profile=exec | fmt=min';
const TRUST = { clean: "high", partial: "med", barren: "low" } as const;

/** A key of a `@MAP`, and its value. A key with no value is left out. */
type Mapping = readonly [string, string | false | null | undefined];
/** By name. */
type Maps = Record<string, readonly Mapping[]>;

export function writeRecord(recap: Recap, now: Date): string {
  const maps = { ...mapsOf(recap), ...derivedMaps(recap), ...blastMaps(recap) };
  return [
    HEAD,
    envelope(recap, now),
    `@CFG id=subject | set=[name=${quote(words(recap.name))},kind=repo,` +
    `purpose=${quote(words(recap.intent))},intent_status=${recap.intent ? "stated" : "absent"}]`,
    recap.rows.map(rowRecord).join("\n"),
    ...Object.entries(maps).map(([name, pairs]) => mapRecord(name, pairs)),
  ].filter(Boolean).join("\n") + "\n";
}

function mapsOf(recap: Recap): Maps {
  const { rows, range: { base, head, lastSeen, paths }, digest, noDiff } = recap;
  return {
    groups: recap.groups.map((group) => [words(group.name), groupSummary(group)]),
    provenance: provenance(recap),
    range: Object.entries({ base, head, digest, last_seen: lastSeen }),
    filter: numbered(paths.map(exactPath)),
    renames: perRow(rows, (row) => row.oldPath && exactPath(row.oldPath)),
    flags: perRow(rows, (row) => row.flags.join(" ")),
    kinds: perRow(rows, (row) => row.kind !== row.group && row.kind),
    summary: [["text", words(recap.summary)]],
    gaps: numbered(recap.gaps.map(words)),
    notes: numbered(recap.notes.map(words)),
    no_diff: noDiff ? [["cause", noDiff.cause], ["next", words(noDiff.next)]] : [],
    symbols: perRow(rows, symbolWords),
  };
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
  return rows.map(valueOf).flatMap((value, index) => value ? [[rowId(index), value]] : []);
}

const VERBS = Object.entries({ added: "add", changed: "change", removed: "remove" });

/** `add a, b; change c`. */
function symbolWords({ symbols = [] }: Row): string {
  return VERBS.flatMap(([change, verb]) => {
    const names = symbols.filter((symbol) => symbol.change === change).map(({ name }) => name);
    return names.length > 0 ? `${verb} ${words(names.join(", "))}` : [];
  }).join("; ");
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

function derivedMaps({ derived, rows }: Recap): Maps | undefined {
  const causesOf = ({ lines }: Row): string =>
    CAUSES.filter((cause) => lines?.[cause]).map((cause) => `${cause}=${lines?.[cause]}`).join(" ");
  return derived && {
    derived: Object.entries({ version: VERSION, ...derived.basis }),
    causes: perRow(rows, causesOf),
    facts: numbered(derived.facts.map(({ text }) => words(text))),
  };
}

/** Changed files are named by their rows' ids, which leaves one path to a pair. */
function blastMaps({ derived, rows }: Recap): Maps | undefined {
  const blast = derived?.blast;
  if (!blast) return undefined;
  const ids = new Map(rows.flatMap((row, at) => pathsOf(row).map((path) => [path, rowId(at)])));
  const idsOf = (paths: readonly string[]): string => paths.map((path) => ids.get(path)).join(" ");
  const namesOf = (names: readonly string[]): string => words(names.map(shownPath).join(", "));
  const byPath = <T extends { path: string }>(all: readonly T[], valueOf: (own: T[]) => string) =>
    [...Map.groupBy(all, ({ path }) => exactPath(path))]
      .map(([path, own]): Mapping => [path, valueOf(own)]);
  const edges = (own: Importer[]): string => idsOf(own.flatMap(({ imports }) => imports));
  return {
    blast: [
      ["source", "derived from imports, not attested by git"],
      ["unanalysed", idsOf(blast.unanalysed)],
      ...numbered(blast.notes.map(words)),
    ],
    users: byPath(blast.users, (own) => namesOf(own.flatMap(({ uses }) => uses))),
    importers: byPath(blast.importers, edges),
    indirect: byPath(blast.indirect, edges),
    dangling: byPath(blast.dangling, (own) => idsOf(own.map(({ missing }) => missing))),
    dangling_names: byPath(blast.dangling_names, (own) => namesOf(own.map(({ name }) => name))),
  };
}

/** A `@MAP` record, or nothing where it would be empty. */
function mapRecord(name: string, pairs: readonly Mapping[]): string {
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
