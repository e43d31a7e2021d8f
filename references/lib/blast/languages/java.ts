/** Java finds a type by its package line, and types of one package need no import. */
import { fileName } from "../../base/paths.ts";
import type { Tree } from "../../syntax/tree.ts";
import { bareCode, type Import, nearest, type Resolver, type Skim } from "../imports.ts";

/** A package and then a type or a star, in an import or anywhere else. */
const QUALIFIED = /(?<![\w.])(?:[a-z_]\w*\.)+(?:[A-Z]\w*|\*)/g;

export function skim(text: string): Skim {
  const scope = packageOf(text);
  return { scope, imports: [{ module: scope }, ...qualifiedIn(text)] };
}

export function importsIn(tree: Tree): Import[] {
  const code = bareCode(tree);
  const qualified = qualifiedIn(code);
  const taken = new Set([
    ...code.match(/(?<=^import [\w. ]*\.)\w+(?=;)/gm) ?? [],
    ...tree.definitions.flatMap(({ name, kind }) => kind === "field" ? [] : name),
  ]);
  const simple = [...new Set(code.match(/(?<![\w.])[A-Z]\w*/g)).difference(taken)];
  return [...qualified, { module: packageOf(code) }]
    .flatMap((one) => one.name ? one : simple.map((name) => ({ ...one, name })));
}

export function resolver(_snapshot: unknown, skims: Map<string, Skim>): Resolver {
  const packages = Map.groupBy(skims.keys(), (path) => skims.get(path)?.scope);
  const types = Map.groupBy(skims.keys(), (path) => `${skims.get(path)?.scope}.${fileName(path)}`);
  return (from, { module, name }) => {
    const homes = types.get(`${module}.${name}.java`);
    if (homes) return { paths: nearest(from, homes), name };
    // A type that is not public may stand in a file of another name.
    const paths = packages.get(module);
    return paths && { paths, name, byName: name !== undefined };
  };
}

function packageOf(code: string): string {
  return /^\s*package\s+([\w.]+)\s*;/m.exec(code)?.[1] ?? "";
}

/** By convention the package ends where a capital begins: `a.b.C.D` is `C` in `a.b`. */
function qualifiedIn(code: string): Import[] {
  return [...new Set(code.match(QUALIFIED))].map((qualified) => {
    const [, module = "", name] = /^(.*?)\.(?:([A-Z]\w*)|\*)/.exec(qualified) ?? [];
    return { module, name };
  });
}
