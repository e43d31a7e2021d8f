/** No recap can be given. The message is one line that names the cause and the way out. */
export class RecapError extends Error {
  override name = "RecapError";
}

/** The value gate disagreed with the record, so no face was drawn. */
export class GateRefusal extends RecapError {
  override name = "GateRefusal";

  /** @param faults One sentence for each disagreement. */
  constructor(readonly faults: readonly string[]) {
    super("the value gate refused the record, so no recap is shown");
  }
}

/** For `catch`, where a failure is a finding. Any other error is a bug, and goes on. */
export function asValue(error: unknown): RecapError {
  if (error instanceof RecapError) return error;
  throw error;
}
