/** Holds what a record says was derived against what is found now. */
import type { RecapRecord } from "../../tools/diff-recap-check/record.mjs";
import { rawPath, shownPath } from "../base/paths.ts";
import { words } from "../faces/record.ts";
import { CAUSES } from "../recap/causes.ts";
import type { Truth } from "./check_derived.ts";

export function* faultsInRecord({ rows, maps }: RecapRecord, truth: Truth): Generator<string> {
  const differ = (what: string, shown = "nothing", actual = "nothing"): string[] =>
    shown === actual
      ? []
      : [`${what}: the record has ${shown}, but reading the change gives ${actual}`];
  const byName = new Map(truth.rows.map((row) => [rawPath(row.path), row]));
  for (const { id, name, group } of rows.values()) {
    const row = byName.get(name);
    if (!row) continue;
    const claimed = (maps.get("causes")?.values.get(id) ?? "").split(" ");
    for (const cause of CAUSES) {
      const shown = claimed.find((part) => part.startsWith(`${cause}=`)) ?? `${cause}=0`;
      yield* differ(shownPath(row.path), shown, `${cause}=${row.lines?.[cause]}`);
    }
    yield* differ(
      `the kind of ${shownPath(row.path)}`,
      maps.get("kinds")?.values.get(id) ?? group,
      row.kind,
    );
  }
  const shown = [...maps.get("facts")?.values.values() ?? []];
  const actual = truth.derived.facts.map(({ text }) => words(text));
  for (let at = 0; at < Math.max(shown.length, actual.length); at++) {
    yield* differ(`fact ${at + 1}`, shown[at], actual[at]);
  }
}
