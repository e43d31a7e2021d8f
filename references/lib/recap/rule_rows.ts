/** A row as rules give it, before anybody's words. */
import { fileName, folderOf, plainPath } from "../base/paths.ts";
import { flagsOf } from "./flags.ts";
import { kindOf } from "./kinds.ts";
import { type FileChange, type Gathered, type Kind, KIND_TRAITS, type Row } from "./types.ts";

/** Files that have a better name than their kind's. */
const WELL_KNOWN: readonly (readonly [Kind, RegExp, string])[] = [
  ["config", /^\.(?:github\/workflows|circleci|ci)\/|^\.gitlab-ci\.yml$/, "CI workflow"],
  [
    "config",
    /(?:^|\/)(?:(?:package|deno|jsr|composer)\.jsonc?|(?:Cargo|pyproject)\.toml|go\.mod|pom\.xml|Gemfile)$/,
    "package manifest",
  ],
  ["config", /(?:^|\/)requirements[^/]*(?:\/[^/]+)?\.(?:txt|in)$/, "dependency list"],
  ["config", /(?:^|\/)(?:Dockerfile[^/]*|(?:docker-)?compose\.ya?ml)$/, "container set-up"],
  ["config", /\.gradle(?:\.kts)?$|(?:^|\/)(?:Makefile|CMakeLists\.txt)$/, "build script"],
  ["config", /(?:^|\/)\.\w+ignore$/, "ignore list"],
  ["docs", /(?:^|\/)(?:CHANGELOG|CHANGES|HISTORY|NEWS)(?:\.\w+)?$/i, "changelog"],
  ["docs", /(?:^|\/)README(?:\.\w+)?$/i, "readme"],
  ["docs", /(?:^|\/)(?:LICEN[CS]E|COPYING)[^/]*$/i, "licence"],
  ["tests", /\.snap$/, "snapshot"],
  ["tests", /(?:^|\/)(?:testdata|_*fixtures?_*)\//, "test data"],
  ["tests", /\.(?:crt|key|pem|json|txt|xml|ya?ml|html|csv)$/, "test data"],
  ["tests", /\.(?:gradle|kts|toml|ini|cfg|\w+proj)$|\/(?:\w+file|\.\w+)$/, "test set-up"],
  ["source", /\.(?:css|s[ac]ss|less|styl)$/, "styles"],
  ["source", /\.(?:pot?|xlf|xliff|arb)$/, "translations"],
  ["source", /\.(?:d\.[cm]?ts|pyi)$/, "type declarations"],
  ["source", /(?:^|\/)migrat(?:e|ions)\//, "migration"],
  ["asset", /\.(?:png|jpe?g|gif|webp|avif|ico|svg)$/i, "image"],
];

/** Gives every change its kind, its flags, and the group and label that rules can supply. */
export function ruleRows(
  { changes, attributes, derived }: Pick<Gathered, "changes" | "attributes" | "derived">,
): Row[] {
  return changes.map((change) => {
    const own = attributes.get(change.path);
    const { kind = kindOf(change, own), label: said, ...found } = derived?.files.get(change.path) ??
      {};
    const flags = flagsOf(change, own);
    const label = said || describe(change, nounFor(change, kind, flags));
    return { kind, flags, group: kind, label, labelSource: "rule", ...found, ...change };
  });
}

function nounFor(change: FileChange, kind: Kind, flags: Row["flags"]): string {
  if (flags.includes("submodule")) return "pinned commit";
  if (flags.includes("symlink")) return "link";
  const path = plainPath(change.path);
  return WELL_KNOWN.find(([of, name]) => of === kind && name.test(path))?.[2] ??
    KIND_TRAITS[kind].noun;
}

/** Says what happened to the file, never why. */
function describe(change: FileChange, noun: string): string {
  const { added, removed, binary } = change;
  const countless = added + removed === 0;
  switch (change.status) {
    case "A":
      return countless && !binary ? "new empty file" : `new ${noun}`;
    case "D":
      return `${noun} deleted`;
    case "R":
      return describeMove(change) + (change.identical ? "" : " and edited");
    case "M":
      if (change.unmerged && countless) return "not counted";
      if (countless) return binary ? `${noun} changed` : "same content";
      return `${noun} ${removed === 0 ? "extended" : added === 0 ? "trimmed" : "edited"}`;
  }
}

function describeMove({ path, oldPath = path }: FileChange): string {
  const [from, to] = [plainPath(oldPath), plainPath(path)];
  if (fileName(from) === fileName(to)) return "moved";
  return folderOf(from) === folderOf(to) ? "renamed" : "moved, renamed";
}
