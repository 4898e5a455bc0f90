/** A failure that the user can put right. Its message says what is wrong and what to do, on one line. */
export class InputError extends Error {}

/** A change that could not be written. The interface stops the person, who would otherwise work on in vain. */
export class SaveError extends InputError {}

/** The HTTP status that carries a `SaveError`. */
export const NOT_SAVED_STATUS = 507;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
