/** The packages that came, went or took a step, from manifests and lockfiles. */
import { namedPath } from "../../base/paths.ts";
import { firstFew } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { isTestInput, kindOf } from "../../recap/kinds.ts";
import { redact } from "../../secrets/redact.ts";
import { takeInventory } from "../inventory.ts";
import { defineSort, oncePerChange, type Position } from "../sort.ts";
import { formatOf, projectsOf } from "./formats.ts";
import { packageLister } from "./listings.ts";
import { type PackageStep, phrasePackage, phrasePackages } from "./phrases.ts";
import { LIKENESSES, ranked, type Step, stepsIn, withoutEchoes } from "./steps.ts";

/** A submodule has no line. */
interface Dependency extends PackageStep, Omit<Position, "line"> {
  readonly type: "dependency";
  readonly line?: number;
}

const MOST_NAMED = 3;

const examined = oncePerChange(async (change) => {
  const [files, projects] = [change.files.filter(isCompared), await projectsOf(change)];
  const { read, serves } = packageLister(change, projects);
  const inventory = await takeInventory(change, files, read, { likenesses: LIKENESSES, serves });
  const steps = [...stepsIn(inventory), ...change.files.flatMap(submoduleStep)];
  const byProject = Map.groupBy(steps, ({ file }) => projects.get(file.path));

  const [unread, told] = [new Set(inventory.unread), new Set(steps.map(({ file }) => file))];
  const noteOn = (file: ChangedFile): string | undefined => {
    if (unread.has(file) && formatOf(file.path)?.read) return "dependencies could not be read from";
    if (!isLockfile(file) || file.git.identical || told.has(file)) return undefined;
    if (byProject.get(projects.get(file.path))?.some(({ isLocked }) => !isLocked)) return undefined;
    return isCompared(file)
      ? "no step of a package could be told from"
      : "packages were not compared in";
  };
  const notes = [...Map.groupBy(change.files, noteOn)].flatMap(([words, own]) =>
    words ? `${words} ${firstFew(own.map(({ path }) => namedPath(path)))}` : []
  );
  return { steps, stated: ranked([...byProject.values()].flatMap(withoutEchoes)), notes };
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

function submoduleStep(file: ChangedFile): Step[] {
  const { path: name, oldMode, newMode, oldId, newId } = file.git;
  const [from = "", to = ""] = [oldId, newId].map((id) => id.slice(0, 7));
  return oldMode === "160000" && newMode === oldMode && from !== to && /[^0]/.test(to)
    ? [{ name, key: name, from, to, scope: "runtime", isLocked: true, file, side: "after" }]
    : [];
}

export async function stepsByFile(change: Change): Promise<Map<string, PackageStep[]>> {
  const byPath = Map.groupBy((await examined(change)).steps, ({ file }) => file.path);
  return new Map([...byPath].map(([path, own]) => [path, ranked(withoutEchoes(own)).map(factOf)]));
}

/** Indirect packages go with those for development only where nothing that ships has changed. */
async function factsFor(purpose: Step["scope"], change: Change): Promise<Dependency[]> {
  const { stated } = await examined(change);
  const first = stated[0]?.scope === "development" ? "development" : "runtime";
  const own = stated.filter(({ scope }) => (scope === "indirect" ? first : scope) === purpose);
  return own.map(factOf);
}

export const runtimePackages = defineSort<Dependency>({
  find: (change) => factsFor("runtime", change),
  phrase: phrasePackage,
  lines: (facts) => [{ facts, text: phrasePackages(facts, MOST_NAMED) }],
  unexamined: async (change) => (await examined(change)).notes,
});

export const developmentPackages = defineSort<Dependency>({
  find: (change) => factsFor("development", change),
  phrase: phrasePackage,
  lines: (facts) => [{ facts, text: `for development: ${phrasePackages(facts, MOST_NAMED)}` }],
});

function factOf({ file, side, line, name, from, to, scope, wording }: Step): Dependency {
  return {
    type: "dependency",
    path: file.pathOn(side),
    ...line !== undefined && { line: line + 1 },
    side,
    name: redact(name),
    from: from === null ? from : redact(from),
    to: to === null ? to : redact(to),
    direct: scope !== "indirect",
    wording,
  };
}
