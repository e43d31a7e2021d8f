/** The lines of the list that opens a recap. A longer one is not read. */
export const MOST_STATED = 5;
