/** The environment variables that a line reads. */
import type { Dialect } from "../../../base/paths.ts";
import type { Spot } from "../../../change/edits/edit.ts";
import { isCi } from "../../../change/edits/shapes/checks.ts";
import type { SideText } from "../../../change/side_text.ts";
import { DEFAULT_VALUE as VALUE, type SettingEntry } from "./entry.ts";

const r = String.raw;
const OR_ELSE = r`[\])]* ?(?:\|\||\?\?|\?:|or|\{|\.unwrap_or(?:_else)?\((?:\|\w*\| )?) ?`;
const DEFAULT = r`(?:, ?(?:default ?[=:] ?)?${VALUE}|${OR_ELSE}${VALUE})?`;
/** A function or an object with `env` in its name, unless it writes. */
const GETTER = r`(?<!\w)(?!\w*(?:[sS]et|[pP]ut|[uU]nset|[sS]tub|[dD]el|[rR]emove))` +
  r`\$?\w*(?:[eE]nv(?:iron(?:ment)?|s|var)?(?![a-z])|ENV)\w*(?:\(\))?(?:(?:\.|::)(?!set|put|pop|del|remove)\w+)?!?`;

/** Each has a name, and then perhaps a default. */
const SPELLINGS: Record<Dialect, readonly RegExp[]> = {
  code: [
    new RegExp(r`\b(?:process|meta|Bun)\.env\.([A-Z]\w*)\b(?! ?=[^=])${DEFAULT}`),
    new RegExp(r`${GETTER}[(\[](?:\w+, ?)?["']([A-Z][A-Z\d_]+)["'](?!\] ?=[^=])${DEFAULT}`),
    /\benv(?:config)?(?::| = )"([A-Z][A-Z\d_]+)/,
  ],
  data: [
    /\$\{([A-Z][A-Z\d_]+):(?:[-=]|(?![-=+?\d]))([^}]*)\}/,
    new RegExp(r`\bENV(?:\.fetch)?[(\[]["'](\w+)["']${DEFAULT}`),
  ],
  prose: [],
};
const STRINGS_AND_LIFETIMES = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[&<]'/g;
const OPENS_A_LOOKUP = /env\w*(?:\.\w+)?\($/i;

export function variablesOn({ file, side, line }: Spot): SettingEntry[] {
  const text = file.text(side);
  const code = text.code(line);
  if (!/env|\$\{/i.test(code) || isCi(text.path)) return [];
  const statement = text.statement(line).text;
  return SPELLINGS[text.dialect].flatMap((pattern) =>
    (statement.match(new RegExp(pattern, "g")) ?? []).flatMap((use): SettingEntry | [] => {
      const [, name, ...defaults] = use.match(pattern) ?? [];
      const isOwn = name && (code.includes(name) || OPENS_A_LOOKUP.test(code));
      const isText = text.dialect === "code" &&
        endsInString(statement.slice(0, statement.indexOf(use)));
      if (!isOwn || isText || isSetBy(text, name)) return [];
      const form = "variable";
      return { form, scope: form, name, spelling: name, line, default: defaults.find(Boolean) };
    })
  );
}

/** What is put into a string, as by `#{…}`, is code again. Go's tags stand in backticks. */
function endsInString(code: string): boolean {
  return /["'][^{]*$/.test(code.replace(STRINGS_AND_LIFETIMES, ""));
}

/** A script reads its own variables as it does the environment's. */
function isSetBy({ lines, path }: SideText, name: string): boolean {
  if (!/(?:\.\w*sh|\/\w+)$/.test(path)) return false;
  const sets = new RegExp(r`^\s*(?:(?:export|local|readonly|for) )?${name}(?:=| in )(?!.*${name})`);
  return lines.some((line) => sets.test(line));
}
