import { join } from "node:path";
import { RecapError } from "../base/errors.ts";
import { fieldsOf } from "../input/loose.ts";
import { exists, parseJson, readTextSync, reasonOf } from "../input/read_input.ts";
import type { DiffOverlay } from "./overlay.ts";
import { dataFolderOf, insideRoot, isAbsolute, projectPath } from "./project_paths.ts";

const FILE = "diff-overlay.json";

/** Other ids may hold what only looks like a path, as `endpoint:/api/users` does. */
const ID_OF_A_PATH = /^(?:file|function|class|config|document):$/;

/**
 * Writes `diff-overlay.json` into the project's data folder, whole or not at all. An absolute path
 * in it is saved from the root, or as its last segment where it is outside.
 *
 * @throws {RecapError} If it cannot be written.
 */
export function saveDiffOverlay(projectRoot: string, overlay: DiffOverlay): void {
  const cleanId = (id: string): string => {
    const [, type = "", path = ""] = /^(\w\w+:)?(.*)$/s.exec(id) ?? [];
    if (!isAbsolute(path)) return id;
    const isPath = type === "" || ID_OF_A_PATH.test(type) || insideRoot(projectRoot, path);
    return isPath ? type + projectPath(projectRoot, path) : id;
  };
  const clean: DiffOverlay = {
    ...overlay,
    changedFiles: overlay.changedFiles.map((path) => projectPath(projectRoot, path)),
    changedNodeIds: overlay.changedNodeIds.map(cleanId),
    affectedNodeIds: overlay.affectedNodeIds.map(cleanId),
  };

  const folder = dataFolderOf(projectRoot);
  const draft = join(folder, `.${crypto.randomUUID()}.tmp`);
  try {
    if (!exists(folder)) Deno.mkdirSync(folder);
    Deno.writeTextFileSync(draft, `${JSON.stringify(clean, null, 2)}\n`);
    Deno.renameSync(draft, join(folder, FILE));
  } catch (error) {
    if (exists(draft)) Deno.removeSync(draft);
    throw new RecapError(`cannot save ${join(folder, FILE)}: ${reasonOf(error)}`);
  }
}

/**
 * Reads the project's `diff-overlay.json`, or gives null where it has none.
 *
 * @throws {RecapError} If the file is damaged.
 */
export function loadDiffOverlay(projectRoot: string): DiffOverlay | null {
  const file = join(dataFolderOf(projectRoot), FILE);
  if (!exists(file)) return null;
  const overlay = fieldsOf(parseJson(readTextSync(file, "overlay"), file));
  const isTexts = (value: unknown): boolean =>
    Array.isArray(value) && value.every((item) => typeof item === "string");
  const damaged = [
    ...["version", "generatedAt"].filter((key) => typeof overlay[key] !== "string"),
    ...["changedFiles", "changedNodeIds", "affectedNodeIds"].filter((key) =>
      !isTexts(overlay[key])
    ),
  ];
  if (damaged.length === 0) return overlay as unknown as DiffOverlay;
  throw new RecapError(`${file} is damaged: it has no usable ${damaged.join(", ")}; save it again`);
}
