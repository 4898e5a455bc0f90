// Talks to a running application as its page does.
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';

export function clientOf(url) {
  const get = async (path) => (await fetch(`${url}api/${path}`)).json();
  async function post(path, body = {}) {
    const response = await fetch(`${url}api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  /** Resolves to the state once nothing is running. */
  async function settled() {
    let state = await get('state');
    while (state.job || state.project?.assigner.isBehind) state = await get(`state?after=${state.revision}`);
    return state;
  }
  const label = (clickId, identity) => post('labels/set', { labels: [{ clickId, identity }] });
  return { get, post, settled, label };
}

export function expectIntact(path) {
  const db = new Sqlite(path, { fileMustExist: true });
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual(['ok', []]);
  db.close();
}
