/** The data that flows from git to the faces. */
import type { HideKnown } from "../secrets/known_secrets.ts";
import type { Redacted } from "../secrets/redact.ts";

/** Added, modified, deleted or renamed. Git's type change and unmerged entry count as modified. */
export type Status = "A" | "M" | "D" | "R";

/** What a file can be for, in a reviewer's order, each with the weight that it has in a full table. */
export const ATTENTION = {
  source: 8,
  tests: 3,
  docs: 3,
  config: 4,
  asset: 1,
  generated: 0.25,
  vendored: 0.25,
  lockfile: 0.5,
} as const;

export type Kind = keyof typeof ATTENTION;

/** Whole evidence, evidence with a hole in it, or no diff at all. */
export type GateStatus = "clean" | "partial" | "barren";

export interface Counts {
  readonly added: number;
  readonly removed: number;
}

export interface Tally extends Counts {
  readonly files: number;
}

/** One file pair as git reported it. Paths are in their stored form (see `paths.ts`). */
export interface FileChange extends Counts {
  readonly path: string;
  readonly oldPath?: string;
  readonly status: Status;
  readonly binary: boolean;
  readonly unmerged: boolean;
  /** A rename with the same bytes on both sides. A binary's counts cannot show this. */
  readonly identical: boolean;
  /** Git's six octal digits; all zeros on the side where the file is absent. */
  readonly oldMode: string;
  readonly newMode: string;
  /** Object ids. All zeros where the file is absent, or where only the disk has it. */
  readonly oldId: string;
  readonly newId: string;
}

/** What was compared. */
export interface Range {
  /** The words that ask for this range on the command line. */
  readonly spec: string;
  /** An object id; null where there is no repository. */
  readonly base: string | null;
  /** A commit id, `worktree` or `index`; null where there is no repository. */
  readonly head: string | null;
  /** The commit whose own work is left out. */
  readonly lastSeen?: string;
  /** Pathspecs, relative to the top of the repository. */
  readonly paths: readonly string[];
}

/** A file's git attributes: `set`, `unset` or a value, by name. */
export type Attributes = ReadonlyMap<string, string>;

/** Why there is nothing to recap, and what to try. */
export interface NoDiff {
  readonly cause: string;
  readonly next: string;
}

/** What git knows about a range besides its changes. */
export interface Context {
  /** The repository's folder name. */
  readonly name: string;
  readonly range: Range;
  /** Holes in the evidence. One is enough to make the recap partial. */
  readonly gaps: readonly string[];
  /** What a reader needs in order to take the numbers the right way. */
  readonly notes: readonly string[];
  /** What else whoever ran the command might ask for. A later reader has no use for it. */
  readonly advice?: readonly string[];
  /** Untracked files that the counts leave out. */
  readonly uncounted: readonly string[];
  readonly noDiff?: NoDiff;
}

export interface Gathered extends Context {
  readonly changes: readonly FileChange[];
  readonly attributes: ReadonlyMap<string, Attributes>;
  readonly digest: string;
  /** There is none where only counts were asked for. */
  readonly derived?: Derived;
}

export type FileType = "symlink" | "submodule";
export type Flag = FileType | "binary" | "lfs" | "type-change" | "mode-change" | "conflict";

/** A change with its words. */
export interface Row extends FileChange, FileFindings {
  readonly kind: Kind;
  readonly flags: readonly Flag[];
  readonly group: string;
  readonly label: string;
  /** Who wrote the label: a rule, or a labels file, by a pattern or by the file's own path. */
  readonly labelSource: "rule" | "pattern" | "path";
  /** It was not in the recap that this one replaces. */
  readonly isNew?: boolean;
}

/** The rows, and the words that are about more than one of them. */
export interface Labelled {
  readonly rows: readonly Row[];
  readonly summary: string;
  /** As the recap that this one replaces had it. */
  readonly intent?: string;
  /** Group name to its summary, in display order. Groups that nobody described are absent. */
  readonly groups: ReadonlyMap<string, string>;
  /** Words that were supplied and have nowhere to show. */
  readonly warnings: readonly string[];
  readonly leftover?: Leftover;
}

/** Words that a description keeps in a comment. `key` names their files, or their group. */
export type Kept = readonly [sort: string, words: string, key?: string, group?: string];

/** What the recap that this one replaces held, and this one has no place for. */
export interface Leftover {
  readonly kept: readonly Kept[];
  readonly typed: readonly Typed[];
  /** The values that a person struck out of it. */
  readonly struck: readonly string[];
}

/** Markdown that somebody typed between a description's markers. */
export interface Typed {
  readonly text: string;
  /** Whether it stood above the headline, and whether it would pass for part of a recap. */
  readonly isAbove: boolean;
  readonly misleads: boolean;
}

export interface Group extends Tally {
  readonly name: string;
  readonly summary: string;
  readonly rows: readonly Row[];
}

/** Everything that any face may show. Empty words mean that nobody supplied any. */
export interface Recap extends Omit<Gathered, "changes" | "attributes"> {
  readonly intent: string;
  readonly summary: string;
  /** In git's order. */
  readonly rows: readonly Row[];
  readonly groups: readonly Group[];
  readonly kinds: readonly (Tally & { readonly kind: Kind })[];
  readonly totals: Tally;
  readonly gateStatus: GateStatus;
}

export interface Commit {
  readonly id: string;
  readonly time: Date;
  readonly author: string;
  readonly subject: string;
  readonly body: string;
  /** Whether its message calls it so. */
  readonly breaking: boolean;
}

export type SymbolKind = "function" | "class" | "method" | "type" | "constant" | "field";

/** A definition that a change adds, alters or removes. A method is named `Class.method`. */
export interface ChangedSymbol {
  readonly name: Redacted;
  readonly kind: SymbolKind;
  readonly change: "added" | "changed" | "removed";
  /** For a top-level symbol, the unchanged files that use it. Only a blast radius looks. */
  readonly usedBy?: readonly string[];
}

/** An unchanged file, and the changed files that it imports. */
export interface Importer {
  readonly path: string;
  readonly imports: readonly string[];
  readonly test: boolean;
  /** It would not parse, so its imports were found by pattern alone. */
  readonly unconfirmed?: true;
}

/** An unchanged file that uses what changed: names, or the path of a file that is used whole. */
export interface User {
  readonly path: string;
  readonly uses: readonly string[];
  readonly test: boolean;
}

/** What else a change touches. It is derived from imports: git attests none of it. */
export interface Blast {
  /** In all three, the files that name what changed come first, and then all go by path. */
  readonly users: readonly User[];
  readonly importers: readonly Importer[];
  readonly indirect: readonly Importer[];
  /** Imports that still point at a deleted file, or at a renamed file's old path. */
  readonly dangling: readonly { readonly path: string; readonly missing: string }[];
  /** Imports of a name that the file `from` no longer has. */
  readonly dangling_names: readonly Readonly<Record<"path" | "name" | "from", string>>[];
  /** Changed files that were not read as code, so that they may have other importers. */
  readonly unanalysed: readonly string[];
  /** What else the search could not see. */
  readonly notes: readonly string[];
}

/** Why a changed line is there. Each has exactly one cause. */
export type Cause = "read" | "formatting" | "comments" | "moved" | "repeated" | "generated";

/** Changed lines by cause. They add up to git's two counts. */
export type Causes = Readonly<Record<Cause, number>>;

/** Something that is proved of a change. Each type has further keys of its own. */
export interface Fact {
  readonly type: string;
  /** The file's on `side`. A commit's fact has none. */
  readonly path?: string;
  /** From 1. A submodule has none. */
  readonly line?: number;
  readonly side?: "before" | "after";
  /** The fact as a phrase, with names between backticks. */
  readonly text: string;
  readonly [key: string]: unknown;
}

/** One line of the list that opens a recap, and the facts that it stands for. */
export interface Statement {
  readonly text: string;
  readonly facts: readonly Fact[];
}

/** What reading one file's two sides adds to its row. */
export interface FileFindings {
  readonly kind?: Kind;
  readonly lines?: Causes;
  readonly symbols?: readonly ChangedSymbol[];
  /** A rule's label that says more than the counts do. */
  readonly label?: string;
  /** For a file with nothing to read: what was done to it. Files that share this fold together. */
  readonly foldLabel?: string;
}

/** What reading the two sides adds to git's account. */
export interface Derived {
  /** By path. */
  readonly files: ReadonlyMap<string, FileFindings>;
  /** What a reviewer would be sorriest to miss comes first. */
  readonly statements: readonly Statement[];
  /** Every fact, with those that are too ordinary for the list. */
  readonly facts: readonly Fact[];
  /** Sentences on what could not be examined. */
  readonly unexamined: readonly string[];
  /** Newest first, without merges. */
  readonly commits: readonly Commit[];
  /** For any further text of this recap. What is derived here has passed through it. */
  readonly hideKnown: HideKnown;
  readonly basis: Basis;
  readonly blast?: Blast;
}

/** What derived results depend on besides the range, so that they can be checked later. */
export interface Basis {
  /** A digest of the git attributes that apply, where any do. */
  readonly attributes?: string;
  /** A digest of what uncommitted files hold. */
  readonly content?: string;
}

/** The lines of the list that opens a recap. A longer one is not read. */
export const MOST_STATED = 5;
