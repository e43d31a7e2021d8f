/** Where an edit stands, and whether it can be news by itself. */
import { remember } from "../base/collections.ts";
import { isNamedFor } from "../base/paths.ts";
import { named } from "../base/text.ts";
import { type Edit, isImport, isToRead } from "../change/edits.ts";
import type { Change, ChangedFile, DefinedName } from "../change/read_change.ts";
import { isTestInput } from "../recap/kinds.ts";
import { joined, NOTHING, redact, type Redacted } from "../secrets/redact.ts";
import { keyOf } from "../syntax/names.ts";
import { type Node, qualifiedName } from "../syntax/tree.ts";
import { type PackageStep, stepsByFile } from "./dependencies/dependencies.ts";
import { isMigration } from "./migrations/migrations.ts";
import { shown } from "./quotes.ts";
import { oncePerChange, type Position } from "./sort.ts";

const MOST = { names: 3, length: 60, shown: 40, edits: 3, lines: 15 };

export function keyShown(item: Node): Redacted {
  const key = keyOf(item);
  if (!key) return NOTHING;
  return joined(shown(item.tree, key).replace(/^["'](.*)["']$/, "$1").split(/" +"/), ".");
}

/** As `export default …` is, Go's `var _ = Describe(…)`, and C#'s `extension(…)`. */
export function isNameless(definition?: { readonly name: string }): boolean {
  return !definition || /^(?:default|_|extension)$/.test(definition.name);
}

/** From the outside in: the definition or the test that holds a node, and then the keys above it. */
export function namesAround(node: Node): Redacted[] {
  const definition = node.tree.definitionAt(node.line);
  const from = definition?.signature.start ?? -1;
  const holders = node.lineage.slice(1).filter(({ start }) => start > from);
  const keys = holders.map(keyShown).filter((key) => !/^(?:jobs|steps|_|)$/.test(key)).reverse();
  if (!definition || isNameless(definition) || definition.lead >= node.end) return keys;
  const isTitled = /^(?:test|suite)$/.test(definition.kind) || definition.name.includes(" ");
  const own = redact(isTitled ? definition.name : qualifiedName(definition));
  return [own, ...keys.filter((key) => key !== definition.name && !/^@|\w\.\w/.test(key))];
}

/** The innermost names that fit. A title or a selector stands alone, since a dot would run into it. */
export function placeName(names: readonly Redacted[]): Redacted {
  const own = names.slice(-MOST.names);
  while (own.length > 1 && own.join().length > MOST.length) own.shift();
  return names.findLast((name) => /^[.#&]| /.test(name)) ?? joined(own, ".");
}

/** The place of an item, with its own key. */
export function pathTo(item: Node): Redacted {
  const key = keyShown(item);
  const names = namesAround(item);
  const isOwn = !key || `.${names.at(-1)}`.endsWith(`.${key}`);
  return placeName(isOwn ? names : [...names, key]);
}

/** An edit's place in a label, without what its quotation or the file's name says already. */
export function ownPlace({ node, file }: Edit, quotation?: string): string {
  const names = namesAround(node);
  const key = keyShown(node);
  if (file.language?.isData && quotation?.includes(key) === false) {
    return shownName(pathTo(node), file);
  }
  const { start, signature } = node.tree.definitionAt(node.line) ?? {};
  const isOwn = start === node.start && node.end > (signature?.start ?? 0) && names.length === 1;
  const place = isOwn ? names[0]?.replace(/\.?[^.]*$/, "") ?? "" : placeName(names);
  return /\p{L}/u.test(place) && (!isNamedFor(file.path, place) || place.includes("."))
    ? shownName(place, file)
    : "";
}

/** An identifier stands bare, and without its class if it is long or its file is named for that. */
export function shownName(whole: string, { path, kind }: ChangedFile): string {
  const isOwn = kind !== "docs" && /^[A-Z]/.test(whole) &&
    (whole.length > 60 || isNamedFor(path, whole));
  const name = (isOwn ? whole.replace(/^[\w:]+\./, "") : whole)
    .replace(kind === "docs" ? /\]\([^)]*\)?|[[\]`]/g : /`/g, "");
  if (kind !== "docs" && /^(?!(?:on|if|for|in|to|with)$)[\p{L}\w$#.]{1,80}[!?]?$/u.test(name)) {
    return name;
  }
  return named(name.length > MOST.shown ? name.replace(/^(.{20,39}) .*/s, "$1 …") : name);
}

export function positionAt({ side, node }: Pick<Edit, "side" | "node">): Position {
  return { path: node.tree.path as Position["path"], line: node.line + 1, side };
}

export function definedAt({ definitions }: Change, node: Node): DefinedName | undefined {
  return definitions.nameAt(node.tree, node.line);
}

/** These are quoted only where nothing else changed, and so are a notebook's outputs and counters. */
export function isMinor(edit: Edit): boolean {
  const { node, file } = edit;
  // A docstring, a comment with no grammar, a link's address, or a translation's reference in Qt.
  const isRemark = node.startsLike(/"""|<!--|\{#|\[[^\]\n]+\]: |<location /y) ||
    file.kind !== "docs" && node.startsLike(/# /y);
  const isOnlySigns = /^(?:[^\p{L}\d]*|end|```\w+)$/u.test(node.code);
  const isNotebookNoise = (): boolean =>
    edit.before?.text.replace('\\n"', '"') === edit.after?.text.replace('\\n"', '"') ||
    node.lineage.some(({ code }) => /^"(?:outputs|execution_count|metadata|id)"/.test(code));
  return edit.isMoved || node.type === "comment" || isImport(edit) || isRemark || isOnlySigns ||
    file.path.endsWith(".ipynb") && isNotebookNoise();
}

type Placed = Pick<Edit, "file" | "node" | "holders">;

const EDITS_BY_PLACE = new WeakMap<readonly Edit[], Map<unknown, Edit[]>>();

/** All the edits of an edit's definition, or of its top-level key, but for the minor ones. */
export function editsBeside(change: Change, edit: Placed): Edit[] {
  const placeOf = ({ node, holders }: Placed): unknown => {
    const { lineage } = holders?.after ?? node;
    const top = lineage.findLast((one) => one.type !== "document" && keyOf(one));
    const defined = definedAt(change, node);
    return change.definitions.matchOf(defined) ?? defined ?? top;
  };
  const all = change.editsOf(edit.file);
  const group = () => Map.groupBy(all.filter((one) => !isMinor(one)), placeOf);
  return remember(EDITS_BY_PLACE, all, group).get(placeOf(edit)) ?? [];
}

/** One line out of a rewrite misleads. */
export function isAmongFew(change: Change, edit: Placed): boolean {
  const own = editsBeside(change, edit);
  const lines = ({ before, after, node }: Edit) =>
    before && after ? 1 : node.tree.linesOf(node).length;
  return own.length <= MOST.edits && own.reduce((sum, one) => sum + lines(one), 0) <= MOST.lines;
}

/** Translations, recorded data, pictures, styles and benchmarks. Their labels quote them. */
const ONLY_CONTENT = [
  /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?|values-\w+|\w+\.lproj|benchmarks)\//i,
  /(?:^|\/)(?:messages|languages)\/[a-z]{2}(?:[-_]\w+)?\.(?:json|ya?ml)$/,
  /(?:^|\/)(?:_*(?:snapshots|mocks)_*\/|seeds\.)|(?:openapi|swagger|schema|strings)[^/]*\.(?:json|ya?ml|xml)$/i,
  /^\.github\/\w+_TEMPLATE\/|(?:^|\/)(?:static|public|assets|data|seeds?|resources)\/.*\.json$|\/ci\/.*values\.yaml$/,
  /\.(?:xlf|xliff|pot?|resx|(?:xc)?strings(?:dict)?|arb|ftl|snap|svg|s?css|less|html?|ipynb|api)$/i,
];

/** Whether a file's edits can be facts. Those of a migration are in the migration's own. */
export function bearsFacts({ kind, path, isSearched }: ChangedFile): boolean {
  return isSearched && /^(?:source|config|tests)$/.test(kind) && !isTestInput(path) &&
    !isMigration(path) && !ONLY_CONTENT.some((pattern) => pattern.test(path));
}

const ASIDE =
  /(?:^|\/)(?:(?:examples?|samples?|scripts)\/|(?:build\.rs|(?:Make|Rake|Gem|Just)file|(?:conan|nox|gulp)file\.\w+|[\w.]+\.config\.\w+)$)|^(?:tools|bench\w*|docs?|\.\w+)\//;

/** Whether a file is only for the project's own developers, as what builds it is. */
export const isAside = (path: string): boolean => ASIDE.test(path);

/** By file, the edits that no step of a package says already. */
export const besidesPackages = oncePerChange(async (change) => {
  const steps = await stepsByFile(change);
  const wordsOf = ({ name, from, to }: PackageStep) => [name.split(":").pop(), from, to];
  return (file: ChangedFile): readonly Edit[] => {
    const words = steps.get(file.path)?.flatMap(wordsOf);
    return !words ? change.editsOf(file) : change.editsOf(file).filter(({ before, after }) => {
      const text = `${before?.code} ${after?.code}`;
      return !words.some((word) => word && text.includes(word)) && !/dependencies/i.test(text);
    });
  };
});

/** The edits that may be facts. */
export const openEdits = oncePerChange(async (change) =>
  change.files.filter(bearsFacts).flatMap(await besidesPackages(change))
    .filter((edit) => !edit.isMoved && isToRead(edit))
);
