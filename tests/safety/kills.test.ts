// 200 kills in all. Each kind of work goes on in one project, which must come through every one of its kills.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { listBackups } from '../../src-main/project/backups.ts';
import { listLabels } from '../../src-main/project/labels.ts';
import { Project } from '../../src-main/project/project.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { clientOf, expectIntact } from '../support/client.ts';
import { dive, newFile, readCsv } from '../support/files.ts';
import { serve } from '../support/processes.ts';
import { useProject } from '../support/projects.ts';

const KILLS_EACH = 40;
const SLOW = { timeout: 400_000 };

const copied = useProject();

function labelsIn(path) {
  const project = Project.open(path);
  const labels = new Map(listLabels(project.db).map(({ clickId, identity }) => [clickId, identity]));
  project.close();
  return labels;
}

const rows = readCsv(dive.labels);
const importedAs = (whale) =>
  newFile('labels.csv', `time_s,whale\n${rows.map(({ time_s: time }) => `${time},${whale}`).join('\n')}`);
const imports = ['other', 'noise'].map(importedAs);

/** What is set going before each kill, beside a stream of labels, and for how long at most. */
const WORK = {
  labelling: [() => undefined, 60],
  detection: [({ post }, kill) => post('threshold', { thresholdDb: 13 + (kill % 5) }), 500],
  training: [({ post }, kill) => post('assign', { method: kill % 2 ? 'c-svm' : 'track' }), 400],
  import: [({ post }, kill) => post('labels/import', { paths: [imports[kill % 2]] }), 250],
};

test.each(Object.keys(WORK))(
  'killed during %s, the project opens, is intact, and holds every edit shown as saved',
  SLOW,
  async (kind) => {
    const [[begin, longestMs], path, random] = [WORK[kind], copied(), seededRandom(kind.length)];
    const imported = [...labelsIn(path).keys()];
    const saved = new Map();
    for (let kill = 0, clickId = Math.max(...imported); kill < KILLS_EACH; kill++) {
      const server = await serve(['--no-window', path]);
      const client = clientOf(server.url);
      // What the last kill left unfinished is given up, so that this work can begin.
      await client.post('cancel');
      await begin(client, kill);
      const firstSave = Promise.withResolvers();
      const labelling = (async () => {
        for (; ; await sleep(kind === 'labelling' ? 0 : 170)) {
          const [id, identity] = [clickId + 1 + Math.floor(200 * random.next()), random.next() < 0.5 ? 1 : 2];
          // The one in flight may or may not have been saved.
          saved.delete(id);
          await client.label(id, identity);
          saved.set(id, identity);
          firstSave.resolve();
        }
      })().catch((error) => error);
      // So that some labels are saved on however slow a machine.
      if (kill % 2 === 0) await Promise.race([firstSave.promise, labelling]);
      await sleep(longestMs * random.next());
      await server.stop('SIGKILL');
      expect((await labelling).message).toMatch(/fetch failed|terminated/);

      const labels = labelsIn(path);
      expectIntact(path);
      expect([...saved].filter(([id, identity]) => labels.get(id) !== identity)).toEqual([]);
      // An import is whole or absent.
      expect([0, imported.length]).toContain(imported.filter((id) => typeof labels.get(id) === 'number').length);
      expect([0, imported.length]).toContain(imported.filter((id) => labels.get(id) === 'noise').length);
    }
    expect(saved.size).toBeGreaterThan(10);
    const { settled } = clientOf((await serve(['--no-window', path])).url);
    expect((await settled()).project).toMatchObject({ fullyDetected: true, assigner: { problem: null } });
  },
);

test(
  'killed during a migration, the project is whole in the old format or the new, and was backed up first',
  SLOW,
  async () => {
    const labelsOf = (path) => {
      const db = new Sqlite(path);
      const found = {
        version: db.pragma('user_version', { simple: true }),
        labels: db.prepare('SELECT * FROM label').all(),
      };
      db.close();
      return found;
    };
    async function upgrade(path, killAfterMs) {
      const child = spawn(process.execPath, [
        '--experimental-strip-types',
        join(import.meta.dirname, 'upgrade-slowly.ts'),
        path,
      ]);
      const [exited] = [once(child, 'exit'), await once(child.stdout, 'data')];
      const started = performance.now();
      if (killAfterMs !== undefined) setTimeout(() => child.kill('SIGKILL'), killAfterMs);
      await exited;
      return performance.now() - started;
    }
    const [before, whole, random] = [labelsOf(copied()), copied(), seededRandom(8)];
    const wholeMs = await upgrade(whole);
    expect(labelsOf(whole)).toEqual({ ...before, version: before.version + 1 });
    expect(listBackups(whole).map(({ path, isBeforeUpgrade }) => [labelsOf(path), isBeforeUpgrade])).toEqual([
      [before, true],
    ]);

    for (let kill = 0; kill < KILLS_EACH; kill++) {
      const path = copied();
      await upgrade(path, wholeMs * random.next());
      const { version, labels } = labelsOf(path);
      expectIntact(path);
      expect(labels).toEqual(before.labels);
      if (version === before.version) expect(labelsIn(path).size).toBe(labels.length);
      else expect(listBackups(path)).toHaveLength(1);
    }
  },
);
