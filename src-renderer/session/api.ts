import { hc } from 'hono/client';
import type { Api } from '../../src-main/api/app.ts';
import { NOT_SAVED_STATUS, SaveError } from '../../src-shared/input-error.ts';

export const LOST_CONTACT = 'Clicktrain is no longer running, so nothing more can be saved. Start it again.';

/** The project that the edit now being sent was made in. The main process refuses it if another is open by then. */
export const editing: { opening?: number } = {};

async function fetchOrThrow(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (init?.method === 'POST' && editing.opening !== undefined) headers.set('x-opening', `${editing.opening}`);
  const response = await fetch(input, { ...init, headers }).catch((cause: unknown) => {
    throw new (editing.opening !== undefined && init?.method === 'POST' ? SaveError : Error)(LOST_CONTACT, { cause });
  });
  if (!response.ok) throw new (response.status === NOT_SAVED_STATUS ? SaveError : Error)(await response.text());
  return response;
}

export const api = hc<Api>(new URL('api', location.href).href, { fetch: fetchOrThrow });

export async function bodyOf<Body>(request: Promise<{ json(): Promise<Body> }>): Promise<Body> {
  return (await request).json();
}

/** Numbers as the text of a query. */
export function queryOf<Name extends string>(numbers: Record<Name, number>): Record<Name, string> {
  return Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, String(value)])) as Record<
    Name,
    string
  >;
}
