/** Plants changes of meaning in the files of mechanical changes, and sees whether any hides. */
import { readChange } from "../../references/lib/change/read_change.ts";
import { readChanges } from "../../references/lib/git/read_changes.ts";
import { findRepository } from "../../references/lib/git/repository.ts";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith } from "../../references/lib/syntax/parser.ts";
import { importedCommit } from "./generated.ts";
import { PLANTS } from "./plants.ts";
import { COMMIT, Repo } from "./repo.ts";

/** The same new name in five files would be a rename. */
const AT_ONCE = 4;

/** A small generator, so that a seed gives the same plants everywhere. */
export function seeded(seed) {
  return (below) => (seed = seed * 48271 % 0x7fffffff) % below;
}

/**
 * Tries each sort of plant in each change. One is hidden if a line that it made is not to read, or
 * if the change has no more to read than it had without it.
 *
 * @param changes Each is a list of `{ path, before, after }`, whose last takes the plant.
 */
export async function plant(changes, random) {
  const pick = (items, count = 1) => {
    const left = [...items];
    return items.slice(0, count).flatMap(() => left.splice(random(left.length), 1));
  };
  using repo = await Repo.create();
  const planted = [];
  for (let at = 0; at < changes.length; at += AT_ONCE) {
    const batch = changes.slice(at, at + AT_ONCE);
    const baseline = await causesOf(repo, batch.flat());
    const beds = await Promise.all(batch.map((files) => bedIn(files.at(-1), baseline)));
    for (const [sort, make] of Object.entries(PLANTS)) {
      const tried = batch.flatMap((files, at) => {
        const made = beds[at] && make(beds[at], pick);
        if (!made) return [];
        const { path, before, lines, shown } = { ...files.at(-1), ...made };
        return { path, shown, files: files.with(-1, { path, before, after: lines.join("\n") }) };
      });
      const causes = tried.length > 0 && await causesOf(repo, tried.flatMap(({ files }) => files));
      for (const { path, shown, files } of tried) {
        if (causes.get(path)?.totals.generated) continue;
        const toRead = (all) =>
          files.reduce((sum, { path }) => sum + (all.get(path)?.totals.read ?? 0), 0);
        const line = hiddenLine(files.at(-1).after.split("\n"), shown, causes.get(path));
        const isHidden = line !== undefined || toRead(causes) <= toRead(baseline);
        const cause = isHidden && causes.get(path)?.of("after", line);
        planted.push({ sort, path, files, isHidden, line, cause });
      }
    }
  }
  return planted;
}

/** Of lines with one text, any may be the one to read. */
function hiddenLine(lines, shown, causes) {
  return shown.find((line) => {
    const isAlike = (at) => lines[at].trim() === lines[line].trim();
    const read = [...lines.keys()].filter((at) =>
      isAlike(at) && causes?.of("after", at) === "read"
    );
    return causes?.isToRead("after", line) === false && read.length < shown.filter(isAlike).length;
  });
}

/** By path, the causes of each line. */
async function causesOf(repo, files) {
  const sides = ["before", "after"].map((side) =>
    importedCommit(files.flatMap((file) => file[side] ? [[file.path, file[side]]] : []))
  );
  await repo.command("fast-import", "--force").stdinText(sides.join(""));
  const { comparison, changes } = await readChanges(await findRepository(repo.dir), COMMIT, []);
  using change = await readChange(comparison, { changes, attributes: new Map() });
  return new Map(change.files.map(({ path, causes }) => [path, causes]));
}

/** A file as a plant needs it. Where no line was spared, any line of code will do. */
async function bedIn(file, baseline) {
  const { path, after } = file;
  const [language, causes] = [languageOf(path), baseline.get(path)];
  using syntax = await parsed(path, after);
  if (!syntax) return undefined;
  const code = (syntax.reading.comments ?? []).reduce(
    (text, { start, end }) =>
      text.slice(0, start) + text.slice(start, end).replace(/./g, "\0") + text.slice(end),
    after,
  ).split("\n");
  const lines = after.split("\n");
  const isSpared = (at) => !causes || !causes.isToRead("after", at);
  const spots = [...lines.keys()].filter((at) => code[at] === lines[at] && isSpared(at));
  const imports = syntax.imports.flatMap(({ start, end, bindings }) =>
    bindings.map(({ name }) => ({ name, statement: after.slice(start, end) }))
  );
  return { ...file, language: language.name, lines, spots, imports };
}

async function parsed(path, text) {
  const syntax = parseWith(await languageOf(path).parser(), text, path);
  return syntax instanceof Error ? undefined : syntax;
}

/** No change at all, so that the plant is the whole of it. */
export function untouched(path, text) {
  return [{ path: `plain/${path}`, before: text, after: text }];
}

/** A rename of any file's commonest long name. */
export function renamed(path, text) {
  const uses = Map.groupBy(text.match(/\b[a-z]+(?:[A-Z_][a-z]+)+\b/g) ?? [], String);
  const [[name] = []] = [...uses.values()].sort((a, b) => b.length - a.length);
  const after = text.replace(new RegExp(`\\b${name}\\b`, "g"), "$&Anew");
  return [{ path: `renamed/${path}`, before: text, after }];
}

/** A sweep of any file: its indentation is doubled, or its tabs become spaces. */
export function reindented(path, text) {
  const after = text.replace(/^[ \t]+/gm, (indent) => indent.replace(/./g, "  "));
  return [{ path: `swept/${path}`, before: text, after }];
}

/** A move of any file's functions: they leave it, and join another that has all else that it had. */
export async function moved(path, text) {
  using syntax = await parsed(path, text);
  const spans = syntax?.definitions.filter(({ kind }) => /^function|^method/.test(kind)) ?? [];
  const rest = spans.reduceRight(
    (left, { lead, end }) =>
      left.slice(0, left.lastIndexOf("\n", lead) + 1) + left.slice(left.indexOf("\n", end) + 1),
    text,
  );
  return [
    { path: `moved/${path}`, before: text, after: rest },
    {
      path: `moved/${path.replace(/[^/]*$/, "new_$&")}`,
      before: rest,
      after: text,
      hasMovedIn: rest !== text,
    },
  ];
}
