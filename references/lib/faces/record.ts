import { gitQuoted, rawPath, shownPath } from "../base/paths.ts";
import { plural, UNPRINTABLE } from "../base/text.ts";
import { CAUSES } from "../recap/causes.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { describeSymbols } from "../recap/symbol_words.ts";
import type { Group, Importer, Recap, Row } from "../recap/types.ts";
import { VERSION } from "../recap/version.ts";
import { Bare, cfg, map, record, type Value } from "./yon.ts";

type Pair = readonly [string, string];

const TRUST = { clean: "high", partial: "med", barren: "low" } as const;

/**
 * The recap as a `diff-recap/1` record. Other tools read this format, so the `@CFG` keys are
 * frozen and everything else goes in a `@MAP`.
 */
export function writeRecord(recap: Recap, now: Date): string {
  const { rows, range, noDiff } = recap;
  return [
    record("DOC", {
      ver: new Bare("2.0"),
      id: new Bare("diff-recap"),
      title: "Diff recap",
      kind: new Bare("context"),
      profile: new Bare("exec"),
      fmt: new Bare("min"),
    }),
    cfg("recap", envelope(recap, now)),
    cfg("subject", {
      name: words(recap.name),
      kind: new Bare("repo"),
      purpose: words(recap.intent),
      intent_status: new Bare(recap.intent ? "stated" : "absent"),
    }),
    ...rows.map((row, index) => cfg(rowId(index), rowFields(row))),
    ...map("groups", recap.groups.map((group) => [words(group.name), groupSummary(group)])),
    ...map("provenance", provenance(recap)),
    ...map(
      "range",
      given([["base", range.base], ["head", range.head], ["digest", recap.digest], [
        "last_seen",
        range.lastSeen,
      ]]),
    ),
    ...map("filter", numbered(range.paths.map(exactPath))),
    ...map("renames", perRow(rows, (row) => row.oldPath && exactPath(row.oldPath))),
    ...map("flags", perRow(rows, (row) => row.flags.join(" "))),
    ...map("kinds", perRow(rows, (row) => row.kind === row.group ? undefined : row.kind)),
    ...map("summary", given([["text", words(recap.summary)]])),
    ...map("gaps", numbered(recap.gaps.map(words))),
    ...map("notes", numbered(recap.notes.map(words))),
    ...map("no_diff", noDiff ? [["cause", noDiff.cause], ["next", words(noDiff.next)]] : []),
    ...map(
      "symbols",
      perRow(rows, (row) => row.symbols && words(describeSymbols(row.symbols, Infinity))),
    ),
    ...derivedMaps(recap),
    ...blastMaps(recap),
    "",
  ].join("\n");
}

const rowId = (index: number): string => `file.f${index + 1}`;

/** A pair for each row that has a value. */
function perRow(rows: readonly Row[], valueOf: (row: Row) => string | false | undefined): Pair[] {
  const pairs: Pair[] = [];
  rows.forEach((row, index) => {
    const value = valueOf(row);
    if (value) pairs.push([rowId(index), value]);
  });
  return pairs;
}

function envelope({ range, totals, gateStatus }: Recap, now: Date): Record<string, Value> {
  return {
    schema_version: new Bare("diff-recap/1"),
    computed_at: new Bare(now.toISOString().replace(/\.\d+/, ""), "ts"),
    ephemeral: true,
    tool: new Bare("diff-recap"),
    range: words(range.spec),
    repo: ".",
    total_files: totals.files,
    total_added: totals.added,
    total_removed: totals.removed,
    attested: gateStatus !== "barren",
    gate_status: new Bare(gateStatus),
    overall_trust: new Bare(TRUST[gateStatus]),
  };
}

function rowFields(row: Row): Record<string, Value> {
  return {
    path: exactPath(row.path),
    status: new Bare(row.status),
    added: row.added,
    removed: row.removed,
    group: /^[\w-]+$/.test(row.group) ? new Bare(row.group) : words(row.group),
    label: words(flaggedLabel(row)),
  };
}

function groupSummary({ name, summary, files, added, removed }: Group): string {
  const count = plural(files, "file").replaceAll(",", "");
  return `${words(summary || name)} (${count}, +${added}/-${removed})`;
}

function provenance({ rows }: Recap): Pair[] {
  if (rows.length === 0) return [];
  const counted = ["files", "added", "removed"]
    .map((total): Pair => [`recap.total_${total}`, "git-attested:high:git diff --numstat"]);
  const written = perRow(rows, (row) => row.labelSource !== "rule" && "supplied:med:labels file");
  return [...counted, ...written.map(([id, source]): Pair => [`${id}.label`, source])];
}

function derivedMaps({ derived, rows }: Recap): string[] {
  if (!derived) return [];
  const causesOf = ({ lines }: Row): string =>
    CAUSES.flatMap((cause) => lines?.[cause] ? `${cause}=${lines[cause]}` : []).join(" ");
  return [
    ...map("derived", given([["version", VERSION], ...Object.entries(derived.basis)])),
    ...map("causes", perRow(rows, causesOf)),
    ...map("facts", numbered(derived.facts.map(({ text }) => words(text)))),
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
  const edges = (importers: readonly Importer[]): Pair[] =>
    importers.map(({ path, imports }) => [exactPath(path), idsOf(imports)]);
  const dangling = [...Map.groupBy(blast.dangling, ({ path }) => path)]
    .map(([path, own]): Pair => [exactPath(path), idsOf(own.map(({ missing }) => missing))]);
  const lostNames = [...Map.groupBy(blast.dangling_names, ({ path }) => path)]
    .map((
      [path, own],
    ): Pair => [exactPath(path), words(own.map(({ name }) => shownPath(name)).join(", "))]);
  return [
    ...map(
      "blast",
      given([
        ["source", "derived from imports, not attested by git"],
        ["unanalysed", idsOf(blast.unanalysed)],
        ...numbered(blast.notes.map(words)),
      ]),
    ),
    ...map(
      "users",
      blast.users.map(({ path, uses }) => [exactPath(path), words(uses.map(shownPath).join(", "))]),
    ),
    ...map("importers", edges(blast.importers)),
    ...map("indirect", edges(blast.indirect)),
    ...map("dangling", dangling),
    ...map("dangling_names", lostNames),
  ];
}

/** YON cannot escape a carriage return or a bidi override, so such a name is C-quoted. */
function exactPath(path: string): string {
  return path.replace(/[\t\n]/g, "").search(UNPRINTABLE) < 0 ? path : gitQuoted(rawPath(path));
}

/** This format's older checker misreads a double quote, and takes `@CFG id=` anywhere for a row. */
export function words(text: string): string {
  return text.replaceAll('"', "'").replace(/@(?=CFG\s+id=)/g, "＠");
}

function numbered(values: readonly string[]): Pair[] {
  return values.map((value, index) => [String(index + 1), value]);
}

function given(pairs: readonly (readonly [string, string | false | null | undefined])[]): Pair[] {
  return pairs.filter((pair): pair is Pair => Boolean(pair[1]));
}
