import type { Language } from "./language.ts";

export interface LanguageEntry {
  readonly sources: RegExp;
  readonly load: () => Promise<{ readonly language: Language }>;
}

/** It can also import data, styles and assets. */
export const JAVASCRIPT: LanguageEntry = {
  sources: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/,
  load: () => import("./javascript/language.ts"),
};

const LANGUAGES: readonly LanguageEntry[] = [
  JAVASCRIPT,
  { sources: /\.pyi?$/, load: () => import("./python.ts") },
  { sources: /\.go$/, load: () => import("./go.ts") },
  { sources: /\.rs$/, load: () => import("./rust/language.ts") },
  { sources: /\.java$/, load: () => import("./java.ts") },
];

export function languageOf(path: string): LanguageEntry | undefined {
  return LANGUAGES.find(({ sources }) => sources.test(path));
}
