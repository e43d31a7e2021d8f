import { languageOf } from "../../syntax/languages.ts";
import type { ImportSystem } from "./import_system.ts";

export type LoadImports = () => Promise<{ readonly system: ImportSystem }>;

/** It can also import data, styles and assets. */
export const JAVASCRIPT: LoadImports = () => import("./javascript/imports.ts");

/** By language. One that has syntax need not have a line here. */
const IMPORT_SYSTEMS: Readonly<Record<string, LoadImports>> = {
  javascript: JAVASCRIPT,
  python: () => import("./python.ts"),
  go: () => import("./go.ts"),
  rust: () => import("./rust/imports.ts"),
  java: () => import("./java.ts"),
};

export function importsOf(path: string): LoadImports | undefined {
  return IMPORT_SYSTEMS[languageOf(path)?.name ?? ""];
}
