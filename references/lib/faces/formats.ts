/** A face that can be asked for outright. */
export type Format = "text" | "markdown" | "yon" | "svg" | "json" | "patch";

export const FORMATS: readonly Format[] = ["text", "markdown", "yon", "svg", "json", "patch"];
