/** The packages that came, went or took a step, from manifests and lockfiles. */
import { namedPath } from "../../base/paths.ts";
import { firstFew } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { isTestInput, kindOf } from "../../recap/kinds.ts";
import { takeInventory } from "../inventory.ts";
import { defineSort, oncePerChange } from "../sort.ts";
import { formatOf, projectsOf } from "./formats.ts";
import { packageLister } from "./listings.ts";
import { type PackageStep, phrasePackage, phrasePackages } from "./phrases.ts";
import { LIKENESSES, ranked, stepsIn, submoduleStep, withoutEchoes } from "./steps.ts";

const MOST_NAMED = 3;

const examined = oncePerChange(async (change) => {
  const [files, projects] = [change.files.filter(isCompared), await projectsOf(change)];
  const { read, serves } = packageLister(change, projects);
  const inventory = await takeInventory(change, files, read, { likenesses: LIKENESSES, serves });
  const steps = [...stepsIn(inventory), ...change.files.flatMap(submoduleStep)];
  const byProject = Map.groupBy(steps, ({ wording }) => projects.get(wording.file));

  const unread = new Set(inventory.unread);
  const byFile = Map.groupBy(steps, ({ wording }): string => wording.file);
  const noteOn = (file: ChangedFile): string | undefined => {
    if (unread.has(file) && formatOf(file.path)?.read) return "dependencies could not be read from";
    const isTold = byFile.has(file.path) ||
      byProject.get(projects.get(file.path))?.some(({ wording }) => !wording.isLocked);
    if (!isLockfile(file) || file.git.identical || isTold) return undefined;
    return isCompared(file)
      ? "no step of a package could be told from"
      : "packages were not compared in";
  };
  const notes = [...Map.groupBy(change.files, noteOn)].flatMap(([words, own]) =>
    words ? `${words} ${firstFew(own.map(({ path }) => namedPath(path)))}` : []
  );
  return { byFile, stated: ranked([...byProject.values()].flatMap(withoutEchoes)), notes };
});

/** Many projects mark theirs as generated. */
function isLockfile({ path, kind }: ChangedFile): boolean {
  const byName = kind === "generated" ? kindOf({ path, binary: false }) : kind;
  return kind !== "vendored" && (formatOf(path)?.isLock ?? byName === "lockfile");
}

function isCompared({ git: { status, path, identical }, kind }: ChangedFile): boolean {
  const format = formatOf(path);
  // A lockfile that comes or goes changes the tool, and no version.
  const hasSteps = format && !identical &&
    !(format.isLock && ("AD".includes(status) || !format.read));
  return !!hasSteps && kind !== "vendored" && !isTestInput(path) &&
    (kind !== "tests" || status === "M");
}

export async function stepsByFile(change: Change): Promise<Map<string, PackageStep[]>> {
  const { byFile } = await examined(change);
  return new Map([...byFile].map(([path, own]) => [path, ranked(withoutEchoes(own))]));
}

/** Indirect packages go with those for development only where nothing that ships has changed. */
async function factsFor(purpose: string, change: Change): Promise<PackageStep[]> {
  const { stated } = await examined(change);
  const first = stated[0]?.wording.scope === "development" ? "development" : "runtime";
  return stated.filter(({ direct, wording }) => (direct ? wording.scope : first) === purpose);
}

export const runtimePackages = defineSort<PackageStep>({
  find: (change) => factsFor("runtime", change),
  phrase: phrasePackage,
  lines: (facts) => [{ facts, text: phrasePackages(facts, MOST_NAMED) }],
  unexamined: async (change) => (await examined(change)).notes,
});

export const developmentPackages = defineSort<PackageStep>({
  find: (change) => factsFor("development", change),
  phrase: phrasePackage,
  lines: (facts) => [{ facts, text: `for development: ${phrasePackages(facts, MOST_NAMED)}` }],
});
