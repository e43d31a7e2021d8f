/** What is put off: a body that is not written, or a warning that is silenced. */
import { SIDES } from "../base/collections.ts";
import { definedAt, isAmongFew } from "./places.ts";
import { quoted } from "./quotes.ts";
import { givesAReason, spelling, type Spelt, speltIn } from "./spellings.ts";
import { asFinding, statementSort } from "./statements.ts";

const r = String.raw;
const NOT_YET = r`(?:[nN]ot (?:yet )?implemented|[uU]nimplemented|[iI]mplement me|TODO)`;

export const STUBS = [
  spelling(r`\bthrow new [\w.\\]*NotImplemented\w*\([^()\n]*\)`, "throw new NotImplemented()"),
  spelling(r`\b(?:todo|unimplemented)!\([^()\n]*\)|(?<![\w.])TODO\([^()\n]*\)`, "todo!()"),
  spelling(
    r`\b(?:raise|throw|panic!?|fatalError)\b[\w. (]*["'][^"'\n]*${NOT_YET}[^"'\n]*["']\)*`,
    'panic("TODO")',
  ),
  spelling(
    r`(?<=^def .*\s+)raise NotImplementedError\b(?:\([^()\n]*\))?`,
    "def a(): raise NotImplementedError",
  ),
];

/** A test's stand-ins leave out what they do not need. In Python, a method that raises is abstract. */
export const stubs = statementSort("stub", (change) => {
  const files = change.files.filter(({ kind }) => kind === "source");
  return newly(speltIn(files, /implement|todo/i, STUBS)).filter(({ node, text }) => {
    const { kind, signature, end = 0, forTests } = definedAt(change, node)?.definition ?? {};
    const rest = node.tree.codeIn({ start: signature?.end ?? 0, end }).replace(text, "");
    const isAll = /^(?:"""[^]*"""|[\s{};]|end)*$/.test(rest) || signature?.end === end;
    return (kind === "function" || kind === "method") && isAll && !forTests &&
      !/subclass|overrid|abstract/i.test(text);
  });
}, ({ wording }, places) => `the body of ${places} is only ${quoted(wording.step.to)}`);

const SILENCES = r`(?:disable|ignore|skip|suppress|allow|todo|nocheck|expect-error)`;
const TOOL =
  r`(?:@?(?:\w*lint\w*|ts|biome|rubocop|phpstan|phpcs|psalm|pyre|type|pyright|mypy|ty|pytype|ruff|coverage|istanbul|[cv]8|shellcheck|ReSharper|checkov|tfsec))`;
const RULES =
  r`(?:[-:=] ?[\w/@,:=.-]+|\[[^\]\n]*\]|\([^)\n]*\))?(?: once)?(?: [\w@]+[-/_.A-Z][\w/.-]*)?`;
const inComment = (source: string, example: string) =>
  spelling(r`(?:#|//|/\*+|--) ?(?:${source})(?: \*/)?`, example, { isComment: true });

/** A comment must begin with the word of a tool that is known, since prose has these verbs too. */
export const SUPPRESSIONS = [
  inComment(r`${TOOL}(?:-|: ?| )${SILENCES}\b${RULES}`, "// eslint-disable-next-line no-eval"),
  inComment(
    r`(?:(?:flake8|ruff): ?)?(?:noqa|nosec|nolint|NOLINT\w*|NOSONAR|nosemgrep)\b${RULES}`,
    "// nolint:errcheck",
  ),
  inComment(r`pragma: no (?:cover|branch)|:nocov:|CHECKSTYLE:OFF|\$FlowFixMe`, "// $FlowFixMe"),
  spelling(
    r`#!?\[(?:allow|expect)\(.*\]|@(?:file:)?Suppress\w*\(.*?\)|\[SuppressMessage.*\]`,
    "#[allow(dead_code)]",
  ),
  spelling(
    r`#\s*pragma (?:warning ?\(?disable|\w+ diagnostic ignored).*`,
    "#pragma warning disable CS8602",
  ),
  spelling(
    r`@(?:\w+\.)*(?:xfail|expectedFailure)\b|\b(?:it|test)\.(?:failing|fails)\b`,
    "@pytest.mark.xfail",
  ),
  spelling(r`(?<![\w.])[\w.]+ as any\b`, "card as any", { files: /(?<!test|spec)\.tsx?$/ }),
];

/** A suppression is listed only on source that was there, or where it lets a test fail. */
export const suppressions = statementSort("suppression", (change) => {
  const hint = /disable|ignore|skip|suppress|allow|todo|:off|no[a-z: ]|expect|fail|FixMe|as any/i;
  const spelt = speltIn(change.files, hint, SUPPRESSIONS).filter(({ node, file, line }) =>
    node.type !== "string" && (file.kind !== "tests" || !node.tree.textOf(line).includes("as any"))
  );
  const hadOne = new Set(spelt.flatMap(({ side, file }) => side === "before" ? file : []));
  return newly(spelt).map((one) => {
    const { file, text } = one;
    const isOrdinary = /cov|branch/.test(text) || file.texts.before?.includes(toolOf(text)) ||
      hadOne.has(file);
    const matters = file.kind === "tests" ? /fail/i.test(text) : !isOrdinary && !givesAReason(one);
    return { ...one, name: text, isListed: matters && isOnOldCode(one) && isAmongFew(change, one) };
  });
});

/** The lines that come with it take the place of as many, unless it has a line to itself. */
function isOnOldCode({ file, node, line, text }: Spelt): boolean {
  const [old = 0, now = 0] = SIDES.map((side) => file.blockAt("after", line)?.[side].lines.length);
  return now - old <= Number(node.tree.textOf(line).trim().startsWith(text));
}

/** `type: ignore` of `# type: ignore[override]`, and `as any` of `card as any`. */
function toolOf(text: string): string {
  return /\w+ any$|(?!.* any$)\w[\w.-]*(?::? (?:ignore|warning))?/.exec(text)?.[0] ?? text;
}

/** Those on the new side that the old side's changed lines do not spell too, in whichever file. */
function newly(all: readonly Spelt[]) {
  const old = Map.groupBy(all.filter(({ side }) => side === "before"), ({ text }) => toolOf(text));
  const isNew = ({ side, text }: Spelt) => side === "after" && !old.get(toolOf(text))?.pop();
  return all.filter(isNew).map(asFinding);
}
