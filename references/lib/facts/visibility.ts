/** Who can reach a definition: other files, by its own file's word, and other packages. */
import type { SideName } from "../base/collections.ts";
import { fileName, folderOf, foldersAbove } from "../base/paths.ts";
import { WORDS } from "../base/text.ts";
import type { Change, ChangedFile, DefinedName } from "../change/read_change.ts";
import { unlessMissing } from "../git/missing.ts";
import { kindOf } from "../recap/kinds.ts";
import { isMigration } from "./migrations/migrations.ts";

/** The name by which other files reach a definition, if they can. */
export function publicName(defined: DefinedName): string | undefined {
  const { file, side, tree, name, definition, overloads, owner } = defined;
  if (!isSource(file, side) || definition.forTests) return undefined;
  if (!overloads.some(({ isPublic }) => isPublic)) return undefined;
  const exports = tree.reading.exports ?? new Set();
  if (owner) {
    // In a class, this is an assignment to a part of something else.
    if (definition.kind === "variable") return undefined;
    const outer = publicName(owner);
    if (outer) return `${outer === "default" ? owner.name : outer}.${definition.name}`;
    const isPassedOn = owner.definition.kind === "module" &&
      exports.values().some((own) =>
        own === definition.name || own.includes(` ${owner.name} :: *`)
      );
    return isPassedOn || definition.isGlobal ? definition.name : undefined;
  }
  if (definition.owner === undefined) return [name, "default"].find((own) => exports.has(own));
  // A Go or Rust method may stand in another file than its type.
  const isOfPublicType = /^\p{Lu}/u.test(definition.owner) && file.language?.name !== "javascript";
  return isOfPublicType && !/^package main\b/m.test(tree.text) ? name : undefined;
}

/** A file's kind goes by its new path, and it may have moved from among the tests. */
export function isSource(file: ChangedFile, side: SideName): boolean {
  const path = file.pathOn(side);
  return file.kind === "source" &&
    (path === file.path || kindOf({ path, binary: false }) === "source");
}

type Offered = Pick<DefinedName, "file" | "side" | "name"> & Partial<DefinedName>;
type TextOf = (path: string) => Promise<string | undefined>;

const NOT_OFFERED =
  /(?:^|\/)(?:internal\/.*\.(?:go|java)$|(?:src\/(?:main|bin\/.*)|build|benches\/.*)\.rs$)|^(?:app|examples?|ext|samples|scripts|support|tools|www|website)\//;

/** A language's files, a file above them, and how that says that nobody may depend on them. */
const PRIVATE: readonly (readonly [RegExp, string, RegExp])[] = [
  [/\.(?:[cm]?[jt]sx?|json)$/, "package.json", /"private"\s*:\s*true/],
  [/\.php$/, "composer.json", /"type"\s*:\s*"project"/],
  [/\.pyi?$/, "pyproject.toml", /["']Private :: /],
  [/\.pyi?$/, "manage.py", /django/],
  [/\.go$/, "main.go", /^package main\b/m],
];

/** Likewise, where that is only likely: a project with an image is run, and `exports` hide files. */
const RARELY_IMPORTED: typeof PRIVATE = [
  [/./, "Dockerfile", /FROM/],
  [/./, "docker/Dockerfile", /FROM/],
  [/(?<!index|mod|main|\.d)\.[cm]?[jt]sx?$/, "package.json", /"exports"/],
];
const CALLED_INTERNAL = /@internal|@api private|:internal:|:nodoc:|internal use|EditorBrowsable/;

/** Whether others are likely to use a public name, so that its loss is news. */
export async function isDependedOn(change: Change, offered: Offered): Promise<boolean> {
  const { file, side, tree, definition } = offered;
  if (CALLED_INTERNAL.test(tree?.text.slice(definition?.lead, definition?.end) ?? "")) return false;
  const isRare = isMarked(RARELY_IMPORTED, file.pathOn(side), (own) => change.textOf(side, own));
  return await unlessMissing(change.comparison, isRare) === false;
}

/** Ask about all names at once, so that they share their reading. */
export async function isInternal(change: Change, offered: Offered): Promise<boolean> {
  const { file, side, name, definition } = offered;
  const [path, textOf] = [file.pathOn(side), (own: string) => change.textOf(side, own)];
  if (NOT_OFFERED.test(path) || isMigration(path)) return true;
  if (definition?.isGlobal) return false;
  const isKept = path.endsWith(".rs")
    ? isInPrivateModule(path, name.split(".")[0] ?? "", textOf)
    : isMarked(PRIVATE, path, textOf);
  // A name is called public only on proof.
  return await unlessMissing(change.comparison, isKept) ?? true;
}

async function isMarked(table: typeof PRIVATE, path: string, textOf: TextOf): Promise<boolean> {
  const marks = table.filter(([files]) => files.test(path)).map(async ([, name, mark]) => {
    const texts = await Promise.all(foldersAbove(path).map((folder) => textOf(folder + name)));
    return mark.test(texts.find((text) => text !== undefined) ?? "");
  });
  return (await Promise.all(marks)).includes(true);
}

/** Follows `mod` up to the crate's root. A `pub use` of the name, or of all, lets it through. */
async function isInPrivateModule(path: string, name: string, textOf: TextOf): Promise<boolean> {
  const globs: string[] = [];
  let isPrivate = false;
  for (let own = path.replace(/(?:\/mod)?\.rs$/, ""); own; own = folderOf(own).slice(0, -1)) {
    const [folder, module] = [folderOf(own), fileName(own)];
    const parents = [folder.slice(0, -1), ...["mod", "lib", "main"].map((one) => folder + one)];
    const texts = await Promise.all(parents.map((parent) => textOf(`${parent}.rs`)));
    const declared = new RegExp(`(hidden\\)\\]\\s*)?(pub )?mod ${RegExp.escape(module)};`);
    const text = texts.find((one) => declared.test(one ?? ""));
    if (text === undefined || text === texts.at(-1)) return isPrivate || text !== undefined;

    const [, hidden, shown] = declared.exec(text) ?? [];
    const offers = text.match(/^[ \t]*pub (?:use [^;]*|(?:struct|enum) \w+)/gm)?.join() ?? "";
    globs.push(`${module}::*`);
    const isPassedOn = offers.match(WORDS)?.includes(name) ||
      globs.some((glob) => offers.includes(glob));
    isPrivate = !isPassedOn && (isPrivate || Boolean(hidden) || !shown);
  }
  return isPrivate;
}
