import { session, type StateRequest } from './session.svelte.ts';

/** Sends an edit from a dialog, which hides the status bar. Resolves to the problem, for the dialog to show. */
export async function sendHere(request: () => StateRequest): Promise<string | undefined> {
  if (await session.send(request)) return undefined;
  // A failed save has a dialog of its own, and leaves no notice.
  const problem = session.notice?.text ?? 'That was not saved.';
  session.notice = undefined;
  return problem;
}
