/** The edits that are made alike in many places. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { remember } from "../base/remember.ts";
import { grouped, named } from "../base/text.ts";
import { sumCauses } from "../recap/causes.ts";
import type { Substitution } from "./causes/repeated.ts";
import type { Pass } from "./pass.ts";

/** Fewer than this are no sweep, and the lines that they spare are in the headline. */
const WORTH_LISTING = 10;
const MOST_LISTED = 2;
/** Repeats are the story of a change only where they are this much of what people wrote. */
const LEAST_SHARE = 0.25;

export const repeats: Pass = ({ accounts, fates }) => {
  const all = new Set(accounts.flatMap(({ repeats }) => repeats));
  const repeated = heaviestFirst([...all].filter(({ count }) => count > 1), ({ count }) => count);
  const lines = sumCauses(
    accounts.map((account) => ({ added: 0, removed: 0, lines: account.totals() })),
  );
  const isSweep =
    lines.repeated >= LEAST_SHARE * (lines.repeated + lines.read + lines.moved + lines.formatting);
  return {
    findings: repeated.map((substitution, at) => {
      const { from, to, count, example } = substitution;
      const isRename = fates.renamed().before.has(from) && fates.renamed().after.has(to);
      const text = `${describe(substitution)}, ${grouped(count)} times`;
      return {
        facts: [{ type: "repeat", path: example?.file.change.path, text, from, to, count }],
        rank: isSweep && count >= WORTH_LISTING && at < MOST_LISTED && !isRename
          ? "repeat"
          : undefined,
      };
    }),
  };
};

/** It is asked once for every file that has the edit. */
const DESCRIBED = new WeakMap<Substitution, string>();

export function describe(substitution: Substitution): string {
  return remember(DESCRIBED, substitution, () => inWords(substitution));
}

function inWords({ from, to }: Substitution): string {
  if (!from.trim()) return `adds ${named(to, 40)}`;
  return to.trim() ? `${named(from, 40)} → ${named(to, 40)}` : `drops ${named(from, 40)}`;
}
