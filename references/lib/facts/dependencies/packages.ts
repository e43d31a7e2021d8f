/** What a reader makes of a manifest or a lockfile. */

export type Scope = "runtime" | "development" | "indirect";

export interface Package {
  readonly name: string;
  /** A manifest's requirement, or a lockfile's version. It is empty where another file decides. */
  readonly version: string;
  /** Some lockfiles leave this to the manifests beside them. */
  readonly scope?: Scope;
  /** Others know this much of it. */
  readonly isDirect?: boolean;
  /** Which of a workspace's members asks for it. */
  readonly member?: string;
  /** What a lockfile resolved to this version, where it may hold several. */
  readonly asked?: readonly string[];
  /** Its coming or going here says nothing of the project, and only a step of it counts. */
  readonly isIncidental?: boolean;
  /** A commit, where the version is only a comment on it. */
  readonly pin?: string;
}

/** It throws, or gives nothing, for a text that is not of its format. */
export type Reader = (
  text: string,
) => readonly Package[] | undefined | Promise<readonly Package[] | undefined>;

export async function parseToml(text: string): Promise<Readonly<Record<string, unknown>>> {
  return (await import("smol-toml")).parse(text);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
