/** A blast radius as the faces for people list it. */
import { firstFew, plural, shownPath } from "../base/text.ts";
import type { Blast, Recap, User } from "../recap/types.ts";
import { MOST_LISTED } from "./table.ts";

/** A shown path, and what there is to say of it. */
const item = (path: string, detail = "") => ({ subject: shownPath(path), detail });
const fewPaths = (paths: readonly string[]): string => firstFew(paths.map(shownPath), 3);

/** The lists that have anything in them, each with at most `most` items and a count of the rest. */
export function blastLists({ derived }: Recap, most = MOST_LISTED) {
  const lists = derived?.blast ? wholeLists(derived.blast) : {};
  return Object.entries(lists).filter(([, all]) => all.length > 0).map(([title, all]) => {
    const rest = most > 0 && all.length > most ? [item(`and ${all.length - most} more`)] : [];
    return { title: `${title} (${all.length})`, items: [...all.slice(0, most), ...rest] };
  });
}

function wholeLists(blast: Blast): Record<string, ReturnType<typeof item>[]> {
  const { dangling, dangling_names: names, users, importers } = blast;
  const using = ({ path, uses }: User) => item(path, `uses ${fewPaths(uses)}`);
  const tests = users.filter(({ test }) => test).map(using);
  const nearTests = importers.filter(({ test }) => test)
    .map(({ path, imports }) => item(path, `imports ${fewPaths(imports)}`));
  return {
    "Imports of a name that is gone": names.map(({ path, name, from }) =>
      item(path, `still imports ${shownPath(name)} from ${shownPath(from)}`)
    ),
    "Imports of a file that is gone": dangling.map(({ path, missing }) =>
      item(path, `still imports ${shownPath(missing)}`)
    ),
    "Files that use what changed": users.filter(({ test }) => !test).map(using),
    "Tests to run": tests.length > 0 ? tests : nearTests,
    "Not analysed": blast.unanalysed.map((path) => item(path)),
  };
}

/** The blast radius under its title, with notes on the importers that it does not list. */
export function blastPart(recap: Recap, most: number) {
  const blast = recap.derived?.blast;
  if (!blast) return undefined;
  const lists = blastLists(recap, most).map(({ title, items }) => ({
    title,
    lines: items.map(({ subject, detail }) => detail ? `${subject}: ${detail}` : subject),
  }));
  const broken = blast.dangling.length + blast.dangling_names.length;
  const alarm = broken > 0 ? `, with ${plural(broken, "broken import")}` : "";
  const notes = [...onNonUsers(blast), ...blast.notes].map((note) => `note: ${note}`);
  const title = `Blast radius${alarm}, derived from imports and not attested by git`;
  return { title, lists, notes };
}

function onNonUsers({ users, importers, indirect, unanalysed, notes }: Blast): string[] {
  const count = importers.length + indirect.length - users.length;
  const noun = users.length > 0 ? "other importer" : "importer";
  if (count > 0) return [`${plural(count, noun)}, naming nothing that changed`];
  if (users.length > 0) return [];
  const isBlind = unanalysed.length + notes.length > 0;
  return [isBlind ? "there may be importers that could not be seen" : "no importers were found"];
}
