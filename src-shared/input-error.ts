/** A failure that the user can put right. Its message says what is wrong and what to do, on one line. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
