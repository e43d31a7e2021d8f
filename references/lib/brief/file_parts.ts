/** Each file's part of the brief: its hunks, with the new side's line numbers and no secrets. */
import { type Both, both } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { grouped, shownPath } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { namesAround } from "../facts/places.ts";
import type { Comparison } from "../git/diff.ts";
import { type Hunk, parsePatch, readPatches } from "../git/file_pairs.ts";
import { isTestInput } from "../recap/kinds.ts";
import type { Derived } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import { qualifiedName, type Tree } from "../syntax/tree.ts";
import { asData, DATA_MARK, type FilePart, TIERS } from "./pages.ts";
import { CONTEXT, isToRead, passagesIn, type PlacedLine, runsIn, SIGNS } from "./reading_patch.ts";

const TRANSLATION = /\.(?:xlf|xliff|pot?|resx|(?:xc)?strings|arb|ftl)$/i;
/** Among tests, such a file is what they are given. */
const RECORDED = /\.(?:[ct]sv|jsonl?|xml|html?|svg|txt|golden)$/i;
/** Code in such a folder is still code. */
const DATA_FOLDER =
  /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?|__snapshots__)\/|(?:^|\/)(?:static|public|assets|data)\/.*\.json$|\.snap$/i;

/** The files that have anything to show, each whole. */
export async function fileParts(
  files: readonly ChangedFile[],
  comparison: Comparison,
  { hideKnown }: Derived,
): Promise<FilePart[]> {
  const hasText = ({ causes: { totals } }: ChangedFile) => totals.read + totals.comments > 0;
  // A generated file is shown if the filter is its path, or matches nothing else to read.
  const named = comparison.paths.map((spec) => spec.replace(/^:(?:\/|\([^)]*\))/, ""));
  const wantsAll = named.length > 0 && !files.some(hasText);
  const wanted = files.filter((file) =>
    hasText(file) || file.causes.totals.generated > 0 && (wantsAll || named.includes(file.path))
  );
  const printed = await readPatches(comparison, CONTEXT, wanted.map(({ git }) => git));
  const parts = await Promise.all(wanted.map(async (file): Promise<FilePart> => {
    const [patch, tier] = [printed(file.git), tierOf(file)];
    const part = { path: file.path, tier, heading: headingOf(file) };
    const sides = patch.whole && await redactedSides(file);
    if (!sides) return { ...part, lines: ["(too large to show)"] };
    const quoted = { file, hunks: parsePatch(patch).hunks, sides, hideKnown };
    const outline = tier === "tests" ? numberedHunks(quoted, "outline") : [];
    return { ...part, lines: numberedHunks(quoted, "whole"), outline };
  }));
  return TIERS.flatMap((tier) => parts.filter((part) => part.tier === tier));
}

/** Each side is redacted whole, since half a key no longer looks like one. One too large gives none. */
async function redactedSides({ pair }: ChangedFile): Promise<QuotedFile["sides"] | undefined> {
  const [before, after] = await Promise.all([pair.before?.text(), pair.after?.text()]);
  if (pair.before && before === undefined || pair.after && after === undefined) return undefined;
  // A carriage return is worth seeing only where one side has them and the other does not.
  const endings = new Set([before, after].flatMap((text) => text?.includes("\r\n") ?? []));
  const ending = endings.size > 1 ? "\n" : /\r?\n/;
  return both((side) =>
    pair[side] && redact({ before, after }[side] ?? "", pair[side].path).split(ending)
  );
}

function tierOf({ kind, path, causes }: ChangedFile): FilePart["tier"] {
  const isData = kind === "asset" || isTestInput(path) || TRANSLATION.test(path) ||
    kind === "tests" && RECORDED.test(path) ||
    DATA_FOLDER.test(path) && dialectOf(path) !== "code";
  if (isData) return "data";
  if (kind === "docs" || causes.totals.read === 0) return "prose";
  return kind === "tests" ? "tests" : "code";
}

function headingOf({ git: { path, oldPath, status }, causes }: ChangedFile): string {
  const { formatting, moved, repeated } = causes.totals;
  const skipped = Object.entries({ formatting, moved, repeated })
    .flatMap(([cause, count]) => count > 0 ? `${grouped(count)} ${cause}` : []);
  const notes = [
    status === "A" && "new",
    status === "D" && "deleted",
    oldPath && `was ${shownPath(oldPath)}`,
    skipped.length > 0 && `lines that need no reading: ${skipped.join(", ")}`,
  ].filter(Boolean);
  return `${DATA_MARK}=== ${shownPath(path)}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

/** In characters. A changed line has no limit. */
const LONGEST_CONTEXT = 200;

/** A picture in a page or a notebook. No reader can make anything of it. */
const ENCODED = /(?<=;base64,|"image\/\w{3,4}": ")[\w+/=]{200}[\w+/=]*/g;

/** `def test_a(`, `it("a", …` or `TEST_F(A, b)`. */
const TITLE =
  /\b(?:def|func|function) [Tt]est|\b(?:fn|fun|void|Task) [\w`]|^\s*(?:[\w.]*\.)?(?:it|test|describe|context|scenario|Run|It)\b[\w.]*[ (]+["'`{]|^TEST\w*\(/;
const ASSERTION = /assert|expect|should|verify|\brequire\.|\bt\.(?:Error|Fatal)/i;
/** In lines. An edit this small is most often to what a test expects, however that is spelt. */
const SMALL_EDIT = 6;

/** A file's changes, with each side's lines redacted. A symlink or a submodule has no lines. */
interface QuotedFile {
  readonly file: ChangedFile;
  readonly hunks: readonly Hunk[];
  readonly sides: Both<readonly string[] | undefined>;
  readonly hideKnown: Derived["hideKnown"];
}

/**
 * Every line to read and every changed comment, in context. An outline has only the titles of
 * tests, and the assertions that changed or went.
 */
function numberedHunks(quoted: QuotedFile, form: "whole" | "outline"): string[] {
  const { file, hunks, hideKnown } = quoted;
  // A comment needs no review, but it often says why. A generated file is here on request.
  const tells = (line: PlacedLine): boolean =>
    line.side !== undefined && (isToRead(file, line) || file.causes.totals.generated > 0 ||
      file.causes.of(line.side, line[line.side]) === "comments");
  const runs = hunks.map(runsIn);
  const told = runs.flat().map((run) => run.filter(tells));
  const wanted = new Set(form === "whole" ? told.flat() : told.flatMap(outlineOf));
  const passages = runs.flatMap((own) =>
    passagesIn(own.flat(), (line) => wanted.has(line), form === "whole" ? CONTEXT : 0)
  );

  return passages.flatMap((passage, at) => {
    const first = passage.find((line) => wanted.has(line) && line.text.trim());
    const side = first?.side ?? "after";
    const place = first ? hideKnown(placeOf(file.trees[side], first[side])) : "";
    // A new title in an outline says for itself what it is.
    const isHeaded = form === "whole" ? place || at > 0 : side === "before";
    return [
      ...isHeaded ? asData(`@@ ${place}`.trim()) : [],
      ...passage.flatMap((line) => numbered(line, quoted, wanted.has(line))),
    ];
  });
}

function outlineOf(run: readonly PlacedLine[]): readonly PlacedLine[] {
  const removes = run.some(({ side }) => side === "before");
  if (removes && run.length <= SMALL_EDIT) return run;
  return run.filter(({ text }) => TITLE.test(text) || removes && ASSERTION.test(text));
}

function numbered(line: PlacedLine, { sides, hideKnown }: QuotedFile, isWanted: boolean): string[] {
  const side = line.side ?? "after";
  const text = hideKnown(sides[side]?.[line[side]] ?? redact(line.text.trimEnd()));
  const width = String(sides.after?.length ?? "").length;
  const number = (side === "after" ? String(line.after + 1) : "").padStart(width);
  if (!isWanted) {
    const sign = line.side ? `~${SIGNS[side]}` : "  ";
    const start = text.slice(0, LONGEST_CONTEXT).toWellFormed();
    return asData((number + sign + start + (start.length < text.length ? "…" : "")).trimEnd());
  }
  const isUnended = !line.text.endsWith("\n") && sides.before && sides.after;
  return [
    ...asData(`${number} ${SIGNS[side]}${text.replace(ENCODED, "…")}`),
    ...isUnended ? ["(no newline at the end)"] : [],
  ];
}

/** The definition that a line is in, or in data the keys above it. A file with no tree has neither. */
function placeOf(tree: Tree | undefined, line: number): string {
  if (!tree) return "";
  // By now a grammar's nodes have been freed, and only its definitions are left.
  if (dialectOf(tree.path) === "code" || tree.root.children.length === 0) {
    const definition = tree.definitionAt(line);
    return definition ? redact(qualifiedName(definition)) : "";
  }
  const start = tree.spanOf(line).start + Math.max(0, tree.textOf(line).search(/[^\s-]/));
  return namesAround(tree.itemAt(start)).join(" › ");
}
