/** Java finds a type by its package line, and types of one package need no import. */
import { fileName } from "../../base/paths.ts";
import { bareCode, type Import, type ImportSystem, nearest } from "../imports.ts";

/** A package and then a type or a star, in an import or anywhere else. */
const QUALIFIED = /(?<![\w.])(?:[a-z_]\w*\.)+(?:[A-Z]\w*|\*)/g;

export const system: ImportSystem = {
  skim(text) {
    const scope = packageOf(text);
    return {
      scope,
      imports: [{ module: scope }, ...[...new Set(text.match(QUALIFIED))].map(split)],
    };
  },

  importsIn(tree) {
    const code = bareCode(tree);
    const qualified = [...new Set(code.match(QUALIFIED))].map(split);
    const taken = new Set([
      ...code.match(/(?<=^import [\w. ]*\.)\w+(?=;)/gm) ?? [],
      ...tree.definitions.flatMap(({ name, kind }) => kind === "field" ? [] : name),
    ]);
    const simple = [...new Set(code.match(/(?<![\w.])[A-Z]\w*/g)).difference(taken)];
    const packages = [
      packageOf(code),
      ...qualified.flatMap(({ module, name }) => name ? [] : module),
    ];
    return [
      ...qualified.filter(({ name }) => name),
      ...packages.flatMap((module) => simple.map((name) => ({ module, name }))),
    ];
  },

  resolver(_snapshot, skims) {
    const packages = Map.groupBy(skims.keys(), (path) => skims.get(path)?.scope);
    const types = Map.groupBy(
      skims.keys(),
      (path) => `${skims.get(path)?.scope}.${fileName(path)}`,
    );
    return (from, { module, name }) => {
      const homes = types.get(`${module}.${name}.java`);
      if (homes) return { paths: nearest(from, homes), name };
      // A type that is not public may stand in a file of another name.
      const paths = packages.get(module);
      return paths && { paths, name, byName: name !== undefined };
    };
  },
};

function packageOf(code: string): string {
  return /^\s*package\s+([\w.]+)\s*;/m.exec(code)?.[1] ?? "";
}

/** By convention the package ends where a capital begins: `a.b.C.D` is `C` in `a.b`. */
function split(qualified: string): Import {
  const [, module = "", name] = /^(.*?)\.(?:([A-Z]\w*)|\*|\w+$)/.exec(qualified) ?? [];
  return { module, name };
}
