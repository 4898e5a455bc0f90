import { session, type StateRequest } from '../session/session.svelte.ts';

/** Sends an edit from a dialog, which hides the status bar. Resolves to the problem, for the dialog to show. */
export async function sendHere(request: () => StateRequest): Promise<string | undefined> {
  if (await session.send(request)) return undefined;
  const problem = session.notice?.text;
  session.notice = undefined;
  return problem;
}
