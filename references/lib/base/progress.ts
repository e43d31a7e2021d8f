/** Called with how many files a step has done, out of how many. */
export type Progress = (step: string, done: number, total: number) => void;
