/** Checks words against the repository. What it finds is advice to their writer, and stops nothing. */
import { RecapError } from "../base/errors.ts";
import type { Gated } from "../protocol.ts";
import { statedCount } from "../recap/stated_count.ts";
import { redact } from "../secrets/redact.ts";
import { adviceOnLinks } from "./links.ts";
import { adviceOnNames, proseOf } from "./names.ts";

/** Advice on a description, a summary and labels: false names, dead links and typed counts. */
export async function adviceOnWords(gated: Gated, description: string): Promise<string[]> {
  const { recap: { derived, summary, groups, rows }, comparison } = gated;
  const labels = rows.flatMap(({ label, labelSource }) => labelSource === "rule" ? [] : label);
  const texts = [description, summary, ...groups.map(({ summary }) => summary), ...labels];
  const prose = [...new Set(texts)].map(proseOf);
  // Advice repeats a name, and a password may look like one.
  const quotable = prose.map((text) => derived?.hideKnown(redact(text)) ?? text);
  const [names, links] = await Promise.all([
    adviceOnNames(gated, quotable).catch(noAdvice),
    comparison && derived ? adviceOnLinks(comparison, prose).catch(noAdvice) : [],
  ]);
  const counts = [...new Set(prose.flatMap((text) => statedCount(text) ?? []))].map((count) =>
    `"${count}" is not checked; if it counts this change, leave that to the recap`
  );
  const secrets = derived && derived.hideKnown(description) !== description
    ? ["the description quotes a value that the recap hides as a secret; take it out"]
    : [];
  return [...secrets, ...names, ...links, ...counts];
}

/** Commit messages may link and count as they like, so only their names are checked. */
export function adviceOnCommits(gated: Gated): Promise<string[]> {
  const messages = gated.recap.derived?.commits.map(({ subject, body }) => `${subject}\n${body}`);
  return adviceOnNames(gated, messages ?? []).catch(noAdvice);
}

/** Where git cannot answer, as in a clone that lacks the files, nothing is known to be wrong. */
function noAdvice(error: unknown): string[] {
  if (error instanceof RecapError) return [];
  throw error;
}
