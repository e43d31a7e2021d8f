/** Keeps other people's text literal once GitHub has rendered it. */
import { CODE_SPAN, spanText, ticked } from "../base/text.ts";
import type { Document } from "../view/document.ts";

/** What Markdown gives a meaning to, and the starts of mentions, issues, emoji and maths. */
const SYNTAX = /[\\`*_~[\]<>|#@$]|[&:]./;
/** Plain letters that a host links all the same: an address, an issue, a request, a commit. */
const LINKED = /www\.|\bgh-\d|[!%]\w|\b(?=[a-f]*\d)[\da-f]{7,}\b/i;
/** At the start of a line: a list, a rule, or one of GitLab's quick actions. */
const OPENER = /^(?:\d+[.)]|[-+=]+|\/.*)$/;

/** Most labels are short words of letters, which need no guard. */
const HARMLESS = /^[a-z]{1,30}(?:,? [a-z]{1,30})*$/i;

/** The paragraphs above the headline, which the text and the Markdown share. */
export function openingOf({ summary, subject, intent }: Document): string[] {
  return [
    summary && `**${literal(summary)}**`,
    literal(subject),
    intent && `Intent: ${literal(intent)}`,
  ].filter(Boolean);
}

/**
 * Keeps the code spans that a text has, and puts more round the words that need them. A backslash
 * would not do: it stops no mention.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(literal("fixes #12, in `a b`"), "fixes `#12`, in `a b`");
 * ```
 */
export function literal(text: string): string {
  if (HARMLESS.test(text)) return text;
  let [done, open, at] = ["", "", 0];
  // Two spans that touched would be read as one, with stray backticks inside.
  const add = (before: string, code = ""): void => {
    if (before) [done, open] = [done + (open && ticked(open)) + before, ""];
    open += code;
  };
  const addWordsUpTo = (end: number): void => {
    for (const { 0: word, index } of text.slice(at, end).matchAll(/ +|[^ ]+/g)) {
      const isOpener = at + index === 0 && OPENER.test(word);
      if (!isOpener && !SYNTAX.test(word) && !LINKED.test(word)) add(word);
      else {
        const [, before = "", code = word, after = ""] = PUNCTUATED.exec(word) ?? [];
        add(before, code);
        add(after);
      }
    }
  };
  for (const { 0: span, index } of text.matchAll(CODE_SPAN)) {
    addWordsUpTo(index);
    add("", spanText(span));
    at = index + span.length;
  }
  addWordsUpTo(text.length);
  return done + (open && ticked(open));
}

/** A word inside a sentence's own marks. A bracket that it opened itself stays with it. */
const PUNCTUATED = /^([("']*)(.*\(.*\)|.+?)([,.;:!?)"']*)$/;

/** Takes back the code spans that `literal` would add by itself. */
export function unguarded(text: string): string {
  // Each span takes a pass over all of the text. To keep them loses no word.
  if ((text.match(CODE_SPAN)?.length ?? 0) > 50) return text;
  return text.replace(CODE_SPAN, (span: string, _ticks, at: number) => {
    const without = text.slice(0, at) + spanText(span) + text.slice(at + span.length);
    return literal(without) === literal(text) ? spanText(span) : span;
  });
}
