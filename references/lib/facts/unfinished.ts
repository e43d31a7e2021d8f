/** What is put off: a body that is not written, or a warning that is silenced. */
import { wordsOf } from "../base/text.ts";
import { NOTHING } from "../secrets/redact.ts";
import { definedAt } from "./places.ts";
import { quoted } from "./quotes.ts";
import { spelling, type Spelt, speltIn } from "./spellings.ts";
import { type Finding, statementSort } from "./statements.ts";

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
  return newly(speltIn(files, /implement|todo/i, STUBS)).filter(({ node, step }) => {
    const { kind, signature, end = 0, forTests } = definedAt(change, node)?.definition ?? {};
    const rest = node.tree.codeIn({ start: signature?.end ?? 0, end }).replace(step.to, "");
    const isAll = /^(?:"""[^]*"""|[\s{};]|end)*$/.test(rest) || signature?.end === end;
    return (kind === "function" || kind === "method") && isAll && !forTests &&
      !/subclass|overrid|abstract/i.test(step.to);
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
  const found = newly(
    speltIn(change.files, hint, SUPPRESSIONS).filter(({ node, file }) =>
      node.type !== "string" &&
      (file.kind !== "tests" || !node.tree.textOf(node.line).includes("as any"))
    ),
  );
  return found.map((one) => {
    const { file, node, node: { tree }, step } = one;
    // A suppression that is alone on its line bears on the next code.
    const isAlone = /^(?:[@#[]|$)/.test(tree.codeIn(tree.spanOf(node.line)).trim());
    const from = isAlone ? tree.spanOf(node.line).end : tree.spanOf(node.line).start;
    const at = from + tree.code.slice(from, from + 1000).search(/\S|$/);
    const isNew = change.editsOf(file).some(({ before, after }) =>
      !before && after && after.start <= at && at < after.end
    );
    const matters = file.kind !== "tests" || /fail/i.test(step.to);
    return { ...one, name: step.to, isListed: matters && !isNew && file.git.status !== "A" };
  });
});

/** Those on the new side that the old side's changed lines do not spell too, in whichever file. */
function newly(all: readonly Spelt[]): (Finding & Required<Pick<Finding, "step">>)[] {
  const gistOf = ({ text }: Spelt): string => text.replace(/.* as/, "");
  const old = Map.groupBy(all.filter(({ side }) => side === "before"), gistOf);
  // `@Suppress("a", "b")` that loses a rule silences nothing new.
  const isNarrowed = ({ file, line, text }: Spelt): boolean => {
    const was = wordsOf(file.blockAt("after", line)?.before.lines.join("") ?? "");
    return /["(]/.test(text) && wordsOf(text).every((word) => was.includes(word));
  };
  const isNew = (one: Spelt) => !old.get(gistOf(one))?.pop() && !isNarrowed(one);
  return all.filter((one) => one.side === "after" && isNew(one))
    .map((one) => ({ ...one, isListed: true, step: { from: NOTHING, to: one.text } }));
}
