/** Plants one change of meaning in each file of a mechanical change, and sees whether any hides. */
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { importedCommit } from "./generated.ts";
import { COMMIT, Repo } from "./repo.ts";

/** Each turns one line of code into one that means something else. */
const PLANTS = [
  [/ [=!]==? /, (found) => found.replace(/[=!]/, (sign) => sign === "=" ? "!" : "=")],
  [/ (?:&&|\|\|) /, (found) => found === " && " ? " || " : " && "],
  [/ [<>+-] /, (found) => ({ " < ": " > ", " > ": " < ", " + ": " - ", " - ": " + " })[found]],
  [/\b(?:true|false)\b/, (found) => String(found !== "true")],
  [/(?<=\bif \(?)(?=\w+[ .)])/, () => "!"],
  [/(?<![\w.#])\d+\b/, (found) => `${Number(found) + 1}`],
  [/(?<=^[^"']*["'][\w ]+) (?=[\w ]+["'])/, () => "  "],
  [/(?<=\w\()([a-z]+), (?!\1)([a-z]+)(?=\))/, (_, first, second) => `${second}, ${first}`],
  [/(?<=\w)\(\)(?=[.;])/, () => ""],
  [/(?<=\.)[a-z]\w+/, (found) => `${found}s`],
  [/^\s*[\w.$]+\(.*\);?$/, () => ""],
];

/** A small generator, so that a seed gives the same plants everywhere. */
export function seeded(seed) {
  return (below) => (seed = seed * 48271 % 0x7fffffff) % below;
}

async function withPlant(path, before, after, random) {
  using syntax = (await languageOf(path).parser())(after, path);
  if (!syntax) return undefined;
  const code = syntax.comments().reduce(
    (text, { start, end }) =>
      text.slice(0, start) + text.slice(start, end).replace(/./g, "\0") + text.slice(end),
    after,
  ).split("\n");
  const [old, lines] = [new Set(before.split("\n")), after.split("\n")];
  const spots = PLANTS.map(([pattern, change]) =>
    lines.flatMap((line, at) =>
      code[at] === line && !old.has(line) && pattern.test(line)
        ? { at, line: line.replace(pattern, change) }
        : []
    )
  ).filter(({ length }) => length > 0);
  const ofOneSort = spots[random(spots.length)];
  const spot = ofOneSort?.[random(ofOneSort.length)];
  return spot && lines.with(spot.at, spot.line).join("\n");
}

async function toReadIn(files) {
  using repo = await Repo.create();
  const sides = ["before", "after"].map((side) =>
    importedCommit(files.flatMap((file) => file[side] ? [[file.path, file[side]]] : []))
  );
  await repo.command("fast-import").stdinText(sides.join(""));
  const { files: rows } = (await repo.recap({ range: COMMIT })).data;
  return new Map(
    rows.map(({ path, lines }) => [path, lines.generated ? NaN : lines.read]),
  );
}

/**
 * Plants only in changes that had nothing to read, so that any line to read is the plant's. The same
 * plant in five files would be a repeated edit, so they go four at a time.
 *
 * @param changes Each is a list of `{ path, before, after }`, whose last takes the plant.
 */
export async function plant(changes, rounds, random) {
  const [planted, hidden] = [[], []];
  for (let at = 0; at < changes.length; at += 4) {
    const batch = changes.slice(at, at + 4);
    const baseline = await toReadIn(batch.flat());
    const clean = batch.filter((files) => files.every(({ path }) => baseline.get(path) === 0));
    for (let round = 0; round < rounds && clean.length > 0; round++) {
      const changed = [];
      for (const files of clean) {
        const { path, before, after } = files.at(-1);
        const text = await withPlant(path, before, after, random);
        if (text) changed.push(files.with(-1, { path, before, after: text }));
      }
      const toRead = await toReadIn(changed.flat());
      for (const files of changed) {
        planted.push(files.at(-1).path);
        if (files.every(({ path }) => !toRead.get(path))) hidden.push(files.at(-1));
      }
    }
  }
  return { planted, hidden };
}

/** A sweep of any file: its indentation is doubled, or its tabs become spaces. */
export function reindented(path, text) {
  const after = text.replace(/^[ \t]+/gm, (indent) => indent.replace(/./g, "  "));
  return [{ path: `swept/${path}`, before: text, after }];
}

/** A move of any file's functions: they leave it, and join another that has all else that it had. */
export async function moved(path, text) {
  using syntax = (await languageOf(path).parser())(text, path);
  const spans = syntax?.definitions().filter(({ kind }) => /^function|^method/.test(kind)) ?? [];
  const rest = spans.reduceRight(
    (left, { lead, end }) =>
      left.slice(0, left.lastIndexOf("\n", lead) + 1) + left.slice(left.indexOf("\n", end) + 1),
    text,
  );
  return [
    { path: `from/${path}`, before: text, after: rest },
    { path: `to/${path}`, before: rest, after: text },
  ];
}
