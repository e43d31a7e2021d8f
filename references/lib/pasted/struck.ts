/** What a refresh must not bring back: words struck out with `***`, and an old recap's secrets. */
import { heaviestFirst } from "../base/collections.ts";
import { CODE_SPAN, spanText, ticked } from "../base/text.ts";
import type { Recap, Row } from "../recap/types.ts";
import { hiddenThroughout, type HideKnown } from "../secrets/known_secrets.ts";
import { HIDDEN, redact } from "../secrets/redact.ts";

/**
 * What each `***` stands for, where `shown` is `drawn` with parts struck out or with none.
 *
 * ```ts
 * assert.deepEqual(struckFrom("pin: *** → ***", "pin: 1234 → 0 0"), ["1234", "0 0"]);
 * assert.equal(struckFrom("pin: *** → 5", "pin: 1234 → 6"), undefined);
 * ```
 */
export function struckFrom(shown: string, drawn: string): string[] | undefined {
  const [first = "", ...others] = shown.split(/\*{3,}/);
  if (!drawn.startsWith(first)) return undefined;
  const values: string[] = [];
  let at = first.length;
  for (const [place, part] of others.entries()) {
    const end = place < others.length - 1
      ? drawn.indexOf(part, at + 1)
      : drawn.length - part.length;
    if (end <= at || !drawn.startsWith(part, end)) return undefined;
    values.push(drawn.slice(at, end));
    at = end + part.length;
  }
  return at === drawn.length ? values : undefined;
}

/** A text less what a face adds to it, and less any commit id. */
const bare = (text: string): string => text.replace(/[\s`\\]|\b[\da-f]{12}\b/g, "");

/** Whether a text is one that the rules give, though parts of it may be struck out. */
export function saysTheSame(text: string, ruleTexts: readonly string[]): boolean {
  const shown = bare(text);
  return ruleTexts.some((own) => struckFrom(shown, bare(own)));
}

const withoutTicks = (text: string): string => text.replaceAll("`", "");

/** So much of what leads up to a `***` finds its value in a line that has changed further on. */
const LEAD_UP = /(?:[^*]|\*(?!\*\*)){6,24}(?=\*{3})/g;

/** The values that struck lines hide, as the rules' texts have them. No recap holds them. */
export function struckValues(lines: readonly string[], ruleTexts: readonly string[]): string[] {
  const texts = lines.length > 0 ? ruleTexts.map(withoutTicks) : [];
  const values = lines.map(withoutTicks).flatMap((line) => {
    const exact = texts.flatMap((text) => struckFrom(line, text) ?? []);
    if (exact.length > 0) return exact;
    return [...line.matchAll(LEAD_UP)].flatMap(([leadUp]) =>
      texts.flatMap((text) => /^[^\s"',;)]+/.exec(text.split(leadUp)[1] ?? "")?.[0] ?? [])
    );
  });
  return [...new Set(values)].filter((value) => /[\p{L}\p{N}]/u.test(value));
}

/** A recap with each value struck out of its list, its labels and its commits' subjects. */
export function struckOut(recap: Recap, values: readonly string[]): Recap {
  if (values.length === 0 || !recap.derived) return recap;
  // A value may run from one quotation into the next.
  const sources = heaviestFirst(values, ({ length }) => length)
    .map((value) => [...value].map(RegExp.escape).join("`*"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${sources.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const strike: HideKnown = (text) => text.replace(pattern, HIDDEN) as typeof text;
  const struck = (row: Row): Row => (
    { ...row, label: strike(row.label), foldLabel: row.foldLabel && strike(row.foldLabel) }
  );
  const groups = recap.groups.map((group) => ({ ...group, rows: group.rows.map(struck) }));
  const { statements, commits } = recap.derived;
  const derived = { ...recap.derived, ...hiddenThroughout({ statements, commits }, strike) };
  return { ...recap, groups, derived };
}

/** Code spans, with what joins a name to its value or one side to the other. */
const QUOTATION = new RegExp(`(?:${CODE_SPAN.source}(?:: | → )?)+`, "g");

/**
 * Hides the secrets in what a text quotes. A lone name is no quotation.
 *
 * @param path The file that is quoted. An unknown one is read as data, where a bare word is a value.
 */
export function withSafeQuotations(text: string, path = "unknown"): string {
  const safeSpan = (span: string): string => {
    const [quoted, safe] = [spanText(span), redact(spanText(span), path)];
    return safe === quoted ? span : ticked(safe);
  };
  const safeRun = (run: string): string => redact(run.replace(CODE_SPAN, safeSpan));
  return text.replace(QUOTATION, (run) => /[→=:"' ]/.test(run) ? safeRun(run) : run);
}
