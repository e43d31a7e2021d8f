/** The environment variables, flags, configuration keys and blocks of infrastructure that came or went. */
import { firstOfEach } from "../../../base/lists.ts";
import { named } from "../../../base/text.ts";
import type { Change } from "../../../change/change.ts";
import { HIDDEN, type Redacted } from "../../../secrets/redact.ts";
import { defineSort, linesBy, type Position, positionOf } from "../../sort.ts";
import { definedAt, isOneSided, isOnlyContent } from "../context.ts";
import { type Changed, comeAndGone, phraseEntries } from "../line_inventory.ts";
import type { SettingEntry } from "./entry.ts";
import { flagOn } from "./read_flags.ts";
import { keyOn } from "./read_keys.ts";
import { variablesOn } from "./read_variables.ts";

interface Setting extends Position {
  readonly type: "setting";
  readonly name: Redacted;
  readonly change: "added" | "removed";
  readonly default: Redacted | null;
  readonly wording: { readonly form: SettingEntry["form"] };
}

/** In the list's order. Other files may read a variable too, so it is not called new. */
const WORDS = {
  variable: { added: "starts reading", removed: "stops reading", noun: "environment variable" },
  flag: { added: "adds", removed: "removes", noun: "flag" },
  block: { added: "adds", removed: "removes", noun: "block" },
  key: { added: "adds", removed: "removes", noun: "setting" },
};
const FORMS = Object.keys(WORDS);

export const settings = defineSort<Setting>({
  deference: 1,
  async find(change) {
    const all = await comeAndGone(change, {
      appliesTo: (file) =>
        (file.kind === "source" || file.kind === "config") && !isOnlyContent(file),
      entriesOn: (spot) => [variablesOn(spot), flagOn(spot) ?? keyOn(spot) ?? []].flat(),
      // A variable or a flag may be read in a way that is not known.
      mayHide: (text, { form, spelling }, isOnAnyLine) =>
        text.spells(spelling) && (form !== "key" || isOnAnyLine()),
    });
    const news = all.filter((entry) => isNews(entry, change)).sort((a, b) =>
      b.change.localeCompare(a.change) || FORMS.indexOf(a.form) - FORMS.indexOf(b.form)
    );
    // A variable is often declared in an example, and passed on by a container, as well as read.
    const distinct = firstOfEach(
      news,
      ({ change, form, name, spelling }) =>
        `${change} ${form !== "key" || /^[A-Z\d_]+$/.test(spelling) ? spelling : name}`,
    );
    return distinct.map((entry) => ({
      type: "setting",
      ...positionOf(entry),
      name: entry.name,
      change: entry.change,
      default: entry.default ?? null,
      wording: { form: entry.form },
    }));
  },
  phrase: (fact) => phrase(fact, [fact]),
  lines: (all) => linesBy(all, ({ change, wording }) => change + wording.form, phrase),
});

function isNews(entry: Changed<SettingEntry>, change: Change): boolean {
  const { file, side, line, form } = entry;
  if (form !== "key") return !definedAt(change, entry)?.definition.forTests;
  const text = file.text(side);
  // A key goes without saying inside what came or went, in a list's item, or beside its variable.
  const isInside = text.ancestors(line).some((at) => isOneSided(change, { file, side, line: at }));
  return !isInside && !/^- (?!name:|[A-Z_]+=)/.test(text.code(line)) &&
    variablesOn(entry).length === 0;
}

function phrase({ change, wording: { form } }: Setting, all: readonly Setting[]): string {
  const { [change]: verb, noun } = WORDS[form];
  const names = all.map(({ name, default: value }) => {
    if (!value || value.includes(HIDDEN) || change === "removed" && form !== "key") {
      return named(name);
    }
    return form === "key"
      ? `${named(name)} = ${named(value, 40)}`
      : `${named(name)} (default ${named(value, 40)})`;
  });
  return phraseEntries(verb, noun, names, form === "flag" ? [] : all.map(({ path }) => path));
}
