/** The environment variables, flags and keys of configuration that came or went. */
import { firstOfEach, otherSide } from "../base/collections.ts";
import { named, namedPath, wordsOf } from "../base/text.ts";
import type { Change, Edit } from "../change/read_change.ts";
import { HIDDEN, type Redacted, reshaped } from "../secrets/redact.ts";
import { isCi } from "./checks.ts";
import { formatOf } from "./dependencies/listings.ts";
import { definedAt, isAside, keyShown, openEdits, pathTo, positionAt } from "./places.ts";
import { quote } from "./quotes.ts";
import { defineSort, linesBy, type Position, together } from "./sort.ts";
import { isOnlyOn, isReplaced, spelling, speltIn } from "./spellings.ts";
import { bindingIn } from "./values.ts";

interface Setting extends Position {
  readonly type: "setting";
  readonly name: Redacted;
  readonly change: "added" | "removed";
  readonly default: Redacted | null;
  readonly isListed?: boolean;
  readonly wording: { readonly form: keyof typeof WORDS };
}

/** Other files may read a variable too, so it is not called new. */
const WORDS = {
  variable: { added: "starts reading", removed: "stops reading", noun: "environment variable" },
  flag: { added: "adds", removed: "removes", noun: "flag" },
  key: { added: "adds", removed: "removes", noun: "setting" },
};

const r = String.raw;
const NAME = r`["'](?<variable>[A-Z][A-Z\d_]+)["']`;
/** A default is a literal that ends its expression. In `|| 15 * 60` it is not `15`. */
const FALLBACK = r`(?<value>-?\d[\w.]*|"[^"\n]*"|'[^'\n]*'|[tT]rue|[fF]alse)(?= *(?:[,;)\]}]|$))`;
const OR_ELSE = r`(?: ?(?:\|\||\?\?|\?:|or) ?${FALLBACK})?`;
const DEFAULT = r`(?:default ?= ?)?${FALLBACK}(?!\) (?:or |\|\||\?:))`;
const GETTER =
  r`(?:\b(?:[gG]et_?[eE]nv|LookupEnv|GetEnvironmentVariable|(?:environ|Deno\.env)\.get|ENV\.fetch|env::var(?:_os)?|System\.get_env)|(?<![.>\w])env)`;

export const SETTINGS = [
  spelling(
    r`(?<!delete )\b(?:process|meta|Bun)\.env\.(?!(?:DEV|PROD|SSR|MODE|NODE_ENV)\b)(?<variable>[A-Z]\w*)\b(?! ?=[^=])${OR_ELSE}`,
    "process.env.PORT ?? 80",
  ),
  spelling(
    r`(?<!del |delete )\b(?:os\.environ|ENV|_ENV|process\.env)\[${NAME}\](?! ?=[^=])${OR_ELSE}`,
    'ENV["PORT"]',
  ),
  spelling(r`${GETTER}\(\s*${NAME},\s*(?:${DEFAULT})?`, 'getenv("PORT", 80)'),
  spelling(r`${GETTER}\(\s*${NAME}\)${OR_ELSE}`, 'getenv("PORT") or 80'),
  spelling(r`\benv(?:config)?(?::| = )"(?<variable>[A-Z][A-Z\d_]+)`, 'Port int `env:"PORT"`', {
    files: /\.(?:go|rs)$/,
  }),
  spelling(r`\$\{(?<variable>[A-Z][A-Z\d_]+):[-=](?<value>[^${"$"}}\n]+)?\}`, "${PORT:-80}", {
    files: /compose/,
  }),
  spelling(
    r`(?:(?:[pP]arser|[gG]roup|\bap|\bp)\.add_?(?:argument|option)|[.@][oO]ption)\(\s*(?:["']-\w["'],\s*)?["'](?:-\w,? )?--(?<flag>[\w-]+)(?:[^()]*\bdefault=${FALLBACK})?`,
    'parser.add_argument("--port", default=80)',
  ),
  spelling(
    r`[fF]lag(?:s|Set)?(?:\(\))?\.(?:Bool|String|U?[iI]nt|Float|Duration)\w*\((?:&[\w.]+, )?"(?<flag>[\w.-]+)", (?:"\w?", (?=.*,))?(?:${FALLBACK})?`,
    'flag.Int("port", 80, "where to listen")',
  ),
  spelling(r`#\[(?:arg|clap)\(.*\blong(?: = "(?<flag>[\w-]+)")`, '#[arg(long = "port")]'),
];

const HOLDS_KEYS =
  /(?:(?:config|settings)\/[\w./-]*|(?:config|settings|application|values|compose|defaults|rc)s?(?![a-z])[\w.-]*)\.(?:ya?ml|toml|jsonc?|ini|properties|php)$|\.(?:ini|cfg|conf|tfvars)$|(?:^|\/)(?:\.env[^/]*|settings(?:\/\w+)?\.py)$/;

const OF_A_TOOL =
  /(?:rc\.|(?:[-.]|ts)config\.|services|routes|locales|logging|packages\/)[^/]*$|\.ini$/;

export const settings = defineSort<Setting>({
  async find(change) {
    const keys = (await openEdits(change)).flatMap((edit) => keyIn(edit, change));
    const all = [...readIn(change), ...keys];
    // A variable is often declared in an example, and passed on by a container, as well as read.
    return firstOfEach(all, ({ change, name }) => change + name.replace(/.*\.(?=[A-Z\d_]+$)/, ""))
      .sort((a, b) => b.change.localeCompare(a.change));
  },
  phrase: (fact) => phraseSetting(fact, [fact]),
  lines: (all) => linesBy(all, ({ change, wording }) => change + wording.form, phraseSetting),
});

function readIn(change: Change): Setting[] {
  const files = change.files.filter(({ kind, path }) => kind !== "tests" && !isCi(path));
  const all = speltIn(files, /env|--|flag|long|:[-=]/i, SETTINGS);
  return all.flatMap((one): Setting | [] => {
    const { file, side, node, groups: { variable, flag, value = null } } = one;
    const name = variable ?? flag;
    if (!name || side === "before" && isReplaced(one, all)) return [];
    // The file may read it elsewhere too, in a way that is not known.
    const isKnown = file.trees[otherSide(side)]?.code.includes(name);
    if (isKnown || definedAt(change, node)?.definition.forTests) return [];
    if (!isOnlyOn(side, wordsOf(name), change)) return [];
    return {
      type: "setting",
      ...positionAt(one),
      name: flag ? reshaped(flag, (own) => `--${own}`) : name,
      change: side === "after" ? "added" : "removed",
      default: value,
      // What a deleted file read goes without saying, and only developers set what a build reads.
      isListed: file.git.status !== "D" && !isAside(file.path),
      wording: { form: flag ? "flag" : "variable" },
    };
  });
}

/** The keys of a file that came or went go without saying, and so do those of a list's items. */
function keyIn(edit: Edit, change: Change): Setting[] {
  const { file, side, node, before, after } = edit;
  const isOfProject = file.kind === "tests" || isCi(file.path) || formatOf(file.path);
  if (before && after || !HOLDS_KEYS.test(file.path) || isOfProject) return [];
  const key = keyShown(node);
  const isOrdinary = !file.isOnBothSides ||
    /^(?:class|def|[_$]|[a-z_]+ =.*\()/.test(node.code) ||
    node.lineage.some(({ type, parent }) =>
      type === "item" || type === "document" && parent === node.parent || parent?.type === "["
    );
  const isLocal = /function|method/.test(definedAt(change, node)?.definition.kind ?? "");
  if (!key || isOrdinary || isLocal || /\benv\(|environ/.test(node.code)) return [];
  if (!isOnlyOn(side, wordsOf(key), change)) return [];
  const value = node.text.includes("\n") ? undefined : bindingIn(node)?.value;
  return [{
    type: "setting",
    ...positionAt(edit),
    name: pathTo(node),
    change: after ? "added" : "removed",
    default: value ? quote(value, 40) : null,
    // The keys of a tool's file, or of a framework's wiring, are no settings of the product's.
    isListed: !OF_A_TOOL.test(file.path) && !(after && file.path.includes("compose")),
    wording: { form: "key" },
  }];
}

function phraseSetting({ change, path, wording: { form } }: Setting, all: readonly Setting[]) {
  const { [change]: verb, noun } = WORDS[form];
  const nameOf = ({ name, default: value }: Setting): string => {
    if (!value || value.includes(HIDDEN) || change === "removed") return named(name);
    return named(name) + (form === "key" ? ` = ${named(value)}` : ` (default ${named(value)})`);
  };
  return together(verb, noun, nameOf)(all)[0]?.text ??
    `${verb} the ${noun} ${all.slice(0, 1).map(nameOf)} in ${namedPath(path)}`;
}
