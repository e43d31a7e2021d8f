import { remember } from "../../base/caching.ts";
import { fileName, folderOf, foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { descendantsOf } from "../../syntax/tree_sitter/nodes.ts";
import type { TreeSyntax } from "../../syntax/tree_sitter/parser.ts";
import { type Import, type ImportSystem, offersOf, type Resolver } from "./import_system.ts";
import { STANDARD_LIBRARY } from "./python_standard.ts";
import { asFolder, joined, pathsLike } from "./tree_paths.ts";

const STATEMENT =
  /(?:^|[;:])[ \t]*((?:from[ \t]*[.\w\P{ASCII}]+[ \t]+)?import\b[ \t]*(?:\([^)]*\)|(?:\\\r?\n|[^\n;#])+))/gmu;

export const system: ImportSystem<TreeSyntax> = {
  skim: (text) => ({
    imports: [...text.replace(/#.*/g, "").matchAll(STATEMENT)]
      .flatMap(([, statement = ""]) => importsIn(statement, false)),
  }),

  outline({ root, definitions }, path) {
    const isPackage = fileName(path).startsWith("__init__.");
    return {
      imports: descendantsOf(root, "import_statement", "import_from_statement")
        .flatMap(({ text }) => importsIn(text.replace(/#.*/g, ""), isPackage)),
      offers: offersOf(definitions()),
    };
  },

  resolver: (snapshot) => Promise.resolve(resolverFor(snapshot)),
};

/** @param passesOn Whether the file's imports are there for others, as a package's are. */
function importsIn(statement: string, passesOn: boolean): Import[] {
  const [, module, list = ""] = /^(?:from\s*(\S+?)\s*\b)?import\b(.*)$/s
    .exec(statement.replace(/\\\r?\n|[()]/g, " ").replace(/\.\s*import\b/, ". import")) ?? [];
  return list.split(",").flatMap((item): Import[] => {
    const [name, alias] = item.trim().split(/\s+as\s+/);
    if (!name) return [];
    if (module === undefined) return [{ module: name }];
    if (name === "*") return [{ module, exportedAs: "*" }];
    // `import a as a` is the convention for a re-export from any module.
    return [{ module, name, exportedAs: passesOn || alias === name ? alias ?? name : undefined }];
  });
}

function resolverFor(snapshot: Snapshot): Resolver {
  const { paths } = snapshot;
  const projects = new Set(
    pathsLike(snapshot, /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg)$/).map(folderOf),
  );
  const folders = new Set(pathsLike(snapshot, /\.pyi?$/).flatMap(foldersAbove));
  const isPackage = (folder: string): boolean => paths.has(`${folder}__init__.py`);

  /** A module's file, and its stub. A package beats a file of the same name. */
  function filesOf(stem: string): string[] {
    const withStub = (base: string): string[] =>
      [`${base}.py`, `${base}.pyi`].filter((path) => paths.has(path));
    const inPackage = withStub(`${asFolder(stem)}__init__`);
    return inPackage.length > 0 ? inPackage : withStub(stem);
  }

  /** The file's own package root, the projects round it, then any project that has the package. */
  function stemsOf(from: string, module: string): string[] {
    const dots = module.length - module.replace(/^\.+/, "").length;
    const relative = module.slice(dots).replaceAll(".", "/");
    if (dots > 0) return [joined(folderOf(from), "../".repeat(dots - 1) + relative)];

    const above = foldersAbove(from);
    const layouts = (project: string): string[] => [`${project}src/`, project];
    const [top = ""] = module.split(".");
    const ownProjects = above.filter((folder) => folder === "" || projects.has(folder)).flatMap(
      layouts,
    );
    // A folder with no `__init__.py` may be a script's, which shadows them, or a namespace package.
    const roots = STANDARD_LIBRARY.has(top) ? ownProjects : [
      ...above.filter((folder) => !isPackage(folder)).slice(0, 1),
      ...ownProjects,
      ...above.filter((folder) => !isPackage(folder) && folders.has(`${folder}${top}/`)),
      ...[...projects].flatMap(layouts).filter((root) => folders.has(`${root}${top}/`)),
    ];
    return roots.map((root) => root + relative);
  }

  const stems = new Map<string, string[]>();
  return (from, { module, name }) => {
    const key = `${folderOf(from)}\0${module}`;
    for (const stem of remember(stems, key, () => stemsOf(from, module))) {
      const submodule = name ? filesOf(asFolder(stem) + name) : [];
      if (submodule.length > 0) return { paths: submodule };
      const own = filesOf(stem);
      if (own.length > 0) return { paths: own, name };
    }
  };
}
