/** A rule's label as data, and the one place where that becomes words. */
import { heaviestFirst } from "../../base/lists.ts";
import type { Both } from "../../base/sides.ts";
import { firstFew, grouped, named, plural } from "../../base/text.ts";
import type { Step } from "../../change/edits/difference.ts";
import type { Quotable } from "../../secrets/quotable.ts";
import type { Redacted } from "../../secrets/redact.ts";
import { type PackageStep, phrasePackages } from "../dependencies/phrases.ts";
import { type Effect, phraseEffects } from "../migrations/phrases.ts";
import { phraseStep, phraseValue, WIDTH } from "../quotes.ts";

export const VERBS = ["add", "rename", "change", "remove", "move", "move in", "move out"] as const;

/** Something with a name, and what was done to it. */
export interface Mention {
  readonly verb: typeof VERBS[number];
  /** A default export has none. */
  readonly name?: Redacted;
  readonly oldName?: Redacted;
  /** Those with most lines to read are named first. */
  readonly lines: number;
}

/** What stood somewhere before, and after. A value has its key. */
export interface Quote extends Step {
  readonly places: readonly Redacted[];
  readonly key?: Redacted;
}

/** Why a file has nothing to read. */
export interface Spared {
  readonly type: "spared";
  /** A count is of the whole change, so that all the files with an edit fold together. */
  readonly repeats: readonly (Step & { readonly count: number })[];
  readonly moved?: "moved code" | "reordered imports";
  readonly unchanged: readonly ("formatting" | "comments")[];
}

export type Part =
  | { readonly type: "names"; readonly mentions: readonly Mention[] }
  | { readonly type: "words" } & Both<readonly Redacted[]>
  | { readonly type: "packages"; readonly steps: readonly PackageStep[] }
  | { readonly type: "migration"; readonly effects: readonly Effect[] }
  | { readonly type: "edits"; readonly quotes: readonly Quote[]; readonly more: number }
  | { readonly type: "renamed" | "rewrapped" | "white space" | "text moved in" | "text moved out" }
  | Spared;

const MOST = { names: 2, nameLength: 40, length: 80, verbs: 3, quotes: 3, quoted: 180 };

export function phraseLabel(parts: Quotable<readonly Part[]>): string {
  return parts.map(phrasePart).filter(Boolean).join("; ");
}

export function phrasePart(part: Quotable<Part>): string {
  switch (part.type) {
    case "names": {
      const phrase = phraseMentions(part.mentions, MOST.names);
      return phrase.length > MOST.length ? phraseMentions(part.mentions, 1) : phrase;
    }
    case "words":
      return phraseWords(part);
    case "edits":
      return phraseQuotes(part.quotes, part.more);
    case "packages":
      return phrasePackages(part.steps, MOST.names);
    case "migration":
      return phraseEffects(part.effects, MOST.names);
    case "spared":
      return phraseSpared(part);
    default:
      return part.type;
  }
}

/** Whether a label has room for all of these, with none cut. */
export function fitsWhole(quotes: readonly Quote[]): boolean {
  const distinct = merged(quotes);
  const lengths = distinct.map(({ from, to }) => from.length + to.length);
  return distinct.length <= MOST.quotes && Math.max(...lengths) <= WIDTH.label &&
    lengths.reduce((sum, length) => sum + length) <= MOST.length;
}

/** The same edit in several places is quoted once. */
export function merged(quotes: readonly Quote[]): Quote[] {
  return [...Map.groupBy(quotes, ({ key, from, to }) => [key, from, to].join("\0")).values()]
    .flatMap((same) =>
      same.slice(0, 1).map((first) => ({
        ...first,
        places: [...new Set(same.flatMap(({ places }) => places))],
      }))
    );
}

function phraseQuotes(all: readonly Quote[], more: number): string {
  const quotes = merged(all);
  const shown: string[] = [];
  let lastPlace = "";
  for (const quote of quotes) {
    const place = firstFew(quote.places.map(shownName), MOST.names);
    const edit = quote.key
      ? phraseValue(quote.key, quote, WIDTH.label)
      : phraseStep(quote, WIDTH.label);
    const own = place && place !== lastPlace ? `in ${place}: ${edit}` : edit;
    if (shown.length > 0 && [...shown, own].join().length > MOST.quoted) break;
    shown.push(own);
    lastPlace = place;
  }
  const left = quotes.length - shown.length + more;
  return shown.join("; ") + (left > 0 ? ` and ${plural(left, "more edit")}` : "");
}

function phraseWords({ before, after }: Both<readonly Redacted[]>): string {
  const shown = (words: readonly Redacted[]): string =>
    words.slice(0, MOST.names).map((word) => named(word, MOST.nameLength)).join(", ");
  return [after[0] && `now has ${shown(after)}`, before[0] && `no longer has ${shown(before)}`]
    .filter(Boolean).join("; ");
}

function phraseMentions(mentions: readonly Mention[], most: number): string {
  const byVerb = Map.groupBy(mentions, ({ verb }) => verb);
  return VERBS.filter((verb) => byVerb.has(verb)).slice(0, MOST.verbs).map((verb) => {
    const own = byVerb.get(verb) ?? [];
    const chosen = new Set(heaviestFirst(own, ({ lines }) => lines).slice(0, most));
    const names = heaviestFirst(own, (mention) => Number(chosen.has(mention)))
      .map(({ name, oldName }) => (oldName ? `${shownName(oldName)} to ` : "") + shownName(name));
    return `${verb} ${firstFew(names, most)}`;
  }).join("; ");
}

/** An identifier stands bare. Anything else needs backticks to show where it ends. */
function shownName(name?: Redacted): string {
  if (name === undefined) return "the default export";
  return /^[\p{L}\w$#.]{1,60}[!?]?$/u.test(name) ? name : named(name, MOST.nameLength);
}

function phraseSpared({ repeats, moved, unchanged }: Spared): string {
  const [first, second] = repeats;
  if (!first && !moved) return `${unchanged.join(" and ")} only`;
  const repeated = second
    ? firstFew(repeats.map((step) => phraseStep(step, MOST.nameLength)), 2)
    : first && `${phraseStep(first, MOST.nameLength)}, ${grouped(first.count)} times in all`;
  return [repeated, moved, ...unchanged].filter(Boolean).join("; ");
}
