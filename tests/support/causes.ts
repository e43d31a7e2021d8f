import { COMMIT, manyFiles, Repo } from "./repo.ts";

/** The JSON for a commit that turns the files `before` into `after`. */
export async function dataFor(before, after) {
  using repo = await Repo.create(before);
  await repo.commit(after);
  return (await repo.recap({ range: COMMIT })).data;
}

/** The causes that any line has, as `formatting read`. */
export function causesIn({ lines }) {
  return Object.keys(lines).filter((cause) => lines[cause] > 0).sort().join(" ");
}

/** Its last commit formats twenty files, and turns a comparison round in `src/7.ts`. */
export async function sweepRepo() {
  const files = (text) => manyFiles(20, (at) => `src/${at}.ts`, text);
  const repo = await Repo.create(files((at) => `export const f${at} = (a,b) => a<b\n`));
  await repo.commit(
    files((at) => `export const f${at} = (a, b) => a ${at === 7 ? ">" : "<"} b;\n`),
  );
  return repo;
}

/** The lines of the list that opens the recap of such a commit, and its JSON. */
export async function factsFor(before, after, message) {
  using repo = await Repo.create(before);
  await repo.commit(after, message);
  const { output, data } = await repo.recap({ range: COMMIT });
  const ofType = (type, ...keys) =>
    data.facts.filter((fact) => fact.type === type).map((fact) =>
      keys.map((key) => `${fact[key]}`).join(" ")
    );
  return { listed: output.match(/(?<=^- ).*/gm) ?? [], ofType, data };
}

/** The two sides of many files, each of whose texts is a function of one word. */
export function sidesOf(files, ...words) {
  return words.map((word) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text(word)}\n`]))
  );
}
