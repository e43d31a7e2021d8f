/** TypeScript and JavaScript, and the scripts of Vue, Svelte and Astro files. */
import type { ScriptSyntax } from "../../../syntax/babel/parser.ts";
import type { ImportSystem } from "../import_system.ts";
import { outline, sourcesIn } from "./outline.ts";
import { resolver } from "./resolver.ts";

/** Any string after `from`, `import` or `require`, with at most a bracket and comments between. */
const SPECIFIER =
  /\b(?:from|import|require)\s*(?:\(\s*(?:(?:\/\*[^*]*\*\/|\/\/.*\n)\s*)*)?["'`]([^"'`\n]+)["'`]/g;

const LOCAL_EXPORT = /^export\s*(?:(?:type\s*)?\{[^}]*\}(?!\s*from)|default \w+;?\s*$)/gm;

export const system: ImportSystem<ScriptSyntax> = {
  skim: (text) => ({
    imports: [
      ...new Set([
        ...text.matchAll(SPECIFIER).map(([, module = ""]) => module),
        ...sourcesIn(text),
      ]),
    ]
      .map((module) => ({ module })),
  }),
  head(text, path) {
    const last = [...text.matchAll(SPECIFIER)].at(-1);
    const end = last ? text.indexOf("\n", last.index + last[0].length) : -1;
    // A file's own names hide those of an `export *`, and a component's script has an end tag.
    if (end < 0 || /\bexport\s*\*/.test(text) || !/\.[cm]?[jt]sx?$/.test(path)) return text;
    return [text.slice(0, end), ...text.slice(end).match(LOCAL_EXPORT) ?? []].join("\n");
  },
  outline,
  resolver,
};
