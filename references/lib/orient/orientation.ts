/** What the person who comes back is shown: one headline and a What / Where / Status table. */
import type { RangeRequest } from "../git/range_request.ts";
import type { Repository } from "../git/repository.ts";
import type { Fact, Range, Recap } from "../recap/types.ts";

export const MODES = ["session", "arc", "commit", "push", "pull", "project"] as const;

export type Mode = typeof MODES[number];

export const ORIENTATION_FORMATS = ["text", "markdown", "json"] as const;

export type OrientationFormat = typeof ORIENTATION_FORMATS[number];

export interface StatusRow {
  readonly what: string;
  readonly where: string;
  readonly status: string;
  readonly context?: string;
}

export interface Orientation {
  /** The mode that was used, which a fallback makes another than the one asked for. */
  readonly mode: Mode | "since" | "range";
  readonly headline: string;
  /** What was looked at. It has ends where that was a range of commits. */
  readonly range: Pick<Range, "spec"> & Partial<Pick<Range, "base" | "head">>;
  /** Of what came in, where that is the question. */
  readonly facts?: readonly Fact[];
  /** What git could not tell. */
  readonly gaps?: readonly string[];
  readonly notes: readonly string[];
  readonly rows: readonly StatusRow[];
  /** How many more rows there are than were read. */
  readonly more?: number;
}

/** A repository, and the way to a gated recap of any range in it. */
export interface History {
  readonly repository: Repository;
  readonly recapOf: (range: RangeRequest, countsOnly?: boolean) => Promise<Recap>;
}

export function withNote(note: string, orientation: Orientation): Orientation {
  return { ...orientation, notes: [note, ...orientation.notes] };
}
