/** A description with its recap added, or brought up to date. */
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import { firstFew, grouped, named } from "../base/text.ts";
import { MARKDOWN_BYTES, pagesOf } from "../faces/draw.ts";
import { hiddenWords, withMemo } from "../faces/memo.ts";
import { isMentioned } from "../facts/mentions.ts";
import { readRemote } from "../git/repository.ts";
import { operationsInProgress } from "../git/worktree.ts";
import type { Call, Gated, RecapResult } from "../protocol.ts";
import type { Labels } from "../recap/apply_labels.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Fact, Recap } from "../recap/types.ts";
import { adviceOf } from "../view/document.ts";
import { fittedLayout, type Layout } from "../view/layout.ts";
import { listedUnder, spellingsOf } from "../view/list.ts";
import { readEarlier } from "./earlier.ts";
import { rendered, SeenText, sentencesIn } from "./seen.ts";
import { fill, type Slot, slotIn } from "./splice.ts";
import { struckOut } from "./struck.ts";

/** In characters. A budget is in bytes. */
const GITHUB_LIMIT = 65_536;

/** The place for a recap in the description that `--into` names, or that a labels file holds. */
export function slotFor({ description, fresh, format, range }: Call, labels?: Labels): Slot {
  if (labels?.description) {
    const clash = description
      ? "--into; put its text in that file, or drop one of the two"
      : format && format !== "markdown" && format !== "text"
      ? `--format ${format}; give markdown or text`
      : range && "lastSeen" in range && range.lastSeen &&
        "--last-seen, which is about part of a branch";
    if (clash) throw new RecapError(`labels: a description does not go with ${clash}`);
  }
  return slotIn(description ?? Buffer.from(labels?.description ?? ""), fresh);
}

/** The description keeps every word that it had, or is refused. */
export async function describe(
  slot: Slot,
  gated: Gated,
  { fresh, budget, format, under }: Pick<Call, "fresh" | "budget" | "format" | "under">,
): Promise<Omit<RecapResult, "data">> {
  await refuseOffBranch(gated);
  const { record, comparison, leftover: { typed = [], kept = [], struck = [] } = {} } = gated;
  const recap = struckOut(gated.recap, struck);
  const rest = fill(slot, "", typed);
  const room = budget
    ? budget - rest.length
    : Math.min(MARKDOWN_BYTES - 1, GITHUB_LIMIT - rest.toString().length);
  const draw = await pagesOf(format === "text" ? "text" : "markdown", recap, record, {
    remote: comparison && await readRemote(comparison.repository),
    told: toldBy(rest.toString(), under, recap),
  });
  const fits = (page: string) => Buffer.byteLength(page.replaceAll("\n", slot.eol)) <= room;
  const fitted = (pageOf: (layout: Layout) => string) => {
    const layout = fittedLayout(recap, { fits: (layout) => fits(pageOf(layout)) });
    return { page: pageOf(layout), advice: adviceOf(recap, layout) };
  };
  const whole = fitted((layout) => withMemo(draw(layout), hiddenWords(recap, layout, kept)));
  const keepsAll = fits(whole.page);
  const { page, advice } = keepsAll ? whole : fitted((layout) => withMemo(draw(layout)));
  if (!fits(page) || !keepsAll && !fresh) {
    const limit = budget ? `${grouped(budget)} bytes` : `${grouped(GITHUB_LIMIT)} characters`;
    const ways = `raise --budget, shorten the description` +
      (slot.earlier && !fresh ? ", or give up the recap's words with --fresh" : "");
    throw new RecapError(
      `the description and its words do not fit in ${limit}, however the recap is folded; ${ways}`,
    );
  }

  const bytes = fill(slot, page, typed);
  // Typed text may hide or break the recap in its new place, and the next refresh must find it.
  if (typed.length > 0) readEarlier(slotIn(bytes).earlier);
  const moved = typed.filter(({ misleads }) => misleads).map(({ text }) => named(text));
  const warnings = [
    ...keepsAll ? [] : ["the words of folded rows did not fit, and are not kept"],
    ...moved.length > 0
      ? [`moved outside the markers, as no part of the recap: ${firstFew(moved)}`]
      : [],
  ];
  return { output: bytes.toString(), bytes, warnings, advice };
}

/** HEAD is then some other commit, whose recap would take the place of the branch's. */
async function refuseOffBranch({ comparison }: Gated): Promise<void> {
  const operations = comparison ? await operationsInProgress(comparison.repository) : [];
  const stopped = operations.find((name) => name === "rebase" || name === "bisect");
  if (stopped) {
    throw new RecapError(
      `a ${stopped} is in progress, so the branch is not checked out; finish or abort it first`,
    );
  }
}

/** What a text's own prose tells, and what the text above it does, by prose or by its own recap. */
function toldBy(own: string, above = "", recap: Recap): Set<Fact> | undefined {
  const { lines } = new SeenText(above);
  if (lines.length === 0 || !recap.derived) return toldIn(own, recap);
  const told = toldIn(above, recap) ?? new Set();
  const seen = new Set(lines.flatMap(({ text, isCollapsed }) => isCollapsed ? [] : text));
  // A recap's line counts only word for word, since a stale one may name the same thing.
  const shown = [
    ...recap.derived.statements,
    ...listedUnder(told, recap.derived, MOST_STATED).inSight,
  ]
    .filter((line) => spellingsOf(line).some((text) => seen.has(rendered(text))));
  return new Set([...told, ...shown.flatMap(({ facts }) => facts), ...toldIn(own, recap) ?? []]);
}

/** The listed facts that a description's prose mentions. There is no answer where it has none. */
function toldIn(description: string, { derived }: Recap): Set<Fact> | undefined {
  const sentences = sentencesIn(description);
  return sentences && new Set(
    derived?.statements.flatMap(({ facts }) => {
      const told = facts.filter((fact) => isMentioned(fact, sentences));
      // Indirect packages are only counted, and follow the packages that brought them.
      const direct = facts.filter((fact) => fact.direct !== false);
      return direct.length > 0 && direct.every((fact) => told.includes(fact)) ? facts : told;
    }),
  );
}
