/** What decides whether an edit is news in itself. */
import { remember } from "../../base/caching.ts";
import { type Both, both, otherSide } from "../../base/sides.ts";
import { anyOf } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { DefinedName } from "../../change/definitions/defined_name.ts";
import { type Edit, type Spot, textsOf } from "../../change/edits/edit.ts";
import { declaredOn, nameOn } from "../../change/edits/places.ts";
import { isTestInput } from "../../recap/kinds.ts";
import type { Redacted } from "../../secrets/redact.ts";
import { qualifiedName } from "../../syntax/syntax.ts";
import { stepsByFile } from "../dependencies/dependencies.ts";
import { isMigration } from "../migrations/paths.ts";
import { oncePerChange } from "../sort.ts";

/** Translations, recorded data, pictures and styles. Their labels quote them. */
const ONLY_CONTENT = [
  /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?|values-\w+|\w+\.lproj)\//i,
  /(?:^|\/)(?:messages|languages)\/[a-z]{2}(?:[-_]\w+)?\.(?:json|ya?ml)$/,
  /(?:^|\/)_*(?:snapshots|mocks)_*\/|(?:openapi|swagger|schema|strings)[^/]*\.(?:json|ya?ml|xml)$/i,
  /^\.github\/\w+_TEMPLATE\/|(?:^|\/)(?:static|public|assets|data)\/.*\.json$/,
  /\.(?:xlf|xliff|pot?|resx|(?:xc)?strings(?:dict)?|arb|ftl|snap|svg|s?css|less|html?|ipynb|api)$/i,
];

export function isOnlyContent({ kind, path }: ChangedFile): boolean {
  return kind === "docs" || kind === "asset" || isTestInput(path) ||
    ONLY_CONTENT.some((pattern) => pattern.test(path));
}

const LOOKS = anyOf(
  /class(?:Name)?|style|(?:min|max)?(?:width|height)|(?:margin|padding|border|font|background)\w*/,
  /\w*colou?r|top|left|right|bottom|gap|opacity|variant|icon|(?:data|aria)-[\w-]+/,
  /title|label|description|summary|help|message|placeholder/,
);
const IS_FOR_LOOKS = new RegExp(`^${LOOKS}$`, "i");

/** A value that only says how something looks or reads, as most strings in a component's markup do. */
export function isOnlyLooks({ file, side, line, shape }: Edit): boolean {
  if (shape?.sort !== "value" || /^(?:true|false)$/i.test(shape.to)) return false;
  return IS_FOR_LOOKS.test(shape.key) || /\.(?:vue|svelte|astro|[jt]sx)$/.test(file.path) &&
      file.text(side).code(line).includes(`${shape.key}="`);
}

/** The edits that the steps of a file's packages say already. */
export const aboutPackages = oncePerChange(async (change) => {
  const steps = await stepsByFile(change);
  return new Set(change.files.flatMap((file) => {
    const words = steps.get(file.path)?.flatMap(({ name, from, to }) => [name, from, to]);
    return change.editsOf(file).filter((edit) => {
      const line = words && Object.values(textsOf(edit)).join(" ");
      return line &&
        (words.some((word) => word && line.includes(word)) || /dependencies/i.test(line));
    });
  }));
});

/** Those that no fact about a package or a migration covers. */
export const editsToState = oncePerChange(async (change) => {
  const said = await aboutPackages(change);
  return change.files.filter(({ path }) => !isMigration(path))
    .flatMap((file) => change.editsOf(file).filter((edit) => !said.has(edit)));
});

/** Those that are not counted in a repeat either. */
export const singleEdits = oncePerChange(async (change) => {
  const counted = new Set(change.repeats.flatMap(({ edits }) => edits));
  return (await editsToState(change)).filter((edit) => !counted.has(edit));
});

/** The lines of the block that an edit is in. A small one is more likely to be missed. */
export function surroundings({ block }: Edit): number {
  return block.before.lines.length + block.after.lines.length;
}

const LONE_LINES = new WeakMap<ChangedFile, Both<ReadonlySet<number>>>();

/** Whether a line came or went, and was not only changed, moved or laid out anew. */
export function isOneSided({ editsOf }: Change, { file, side, line }: Spot): boolean {
  return remember(LONE_LINES, file, () => loneLines(file, editsOf(file)))[side].has(line);
}

function loneLines(file: ChangedFile, edits: readonly Edit[]): Both<ReadonlySet<number>> {
  const unpaired = both((side) =>
    edits.flatMap(({ lines: { [side]: line, [otherSide(side)]: fellow = -1 } }) =>
      // A line that is commented out is gone.
      line === undefined || file.text(otherSide(side)).code(fellow)
        ? []
        : { line, declared: declaredOn(file.text(side).code(line)) }
    )
  );
  // What both sides declare has only moved.
  return both((side) => {
    const onOtherSide = new Set(unpaired[otherSide(side)].map(({ declared }) => declared));
    return new Set(
      unpaired[side].flatMap(({ line, declared }) =>
        declared && onOtherSide.has(declared) ? [] : line
      ),
    );
  });
}

const OPENS_A_FUNCTION = /=>|->\s*\{?$|\b(?:func|function|fn|lambda)\b/;

/** Whether a line came or went with its whole definition, or with any block that `isWhole` takes. */
export function isWithItsPlace(
  change: Change,
  spot: Spot,
  isWhole = (code: Redacted): boolean => nameOn(code) !== undefined || OPENS_A_FUNCTION.test(code),
): boolean {
  const { file, side, line } = spot;
  const defined = definedAt(change, spot);
  if (defined ? !change.definitions.matchOf(defined) : "AD".includes(file.git.status)) return true;
  const text = file.text(side);
  return text.ancestors(line).some((at) =>
    at > (defined?.line ?? -1) && isOneSided(change, { file, side, line: at }) &&
    isWhole(text.code(at))
  );
}

export function definedAt(
  { definitions }: Change,
  { file, side, line }: Spot,
): DefinedName | undefined {
  const definition = file.language?.isData ? undefined : file.parsed[side]?.definitionAt(line);
  return definition && definitions.namesIn(file, side).get(qualifiedName(definition));
}

/** Git pairs lines that look alike, though one's definition may be gone and the other's new. */
export function areInOneDefinition(change: Change, spots: Both<Spot>): boolean {
  const { before, after } = both((side) => definedAt(change, spots[side]));
  return !before || !after || change.definitions.matchOf(before)?.after === after;
}
