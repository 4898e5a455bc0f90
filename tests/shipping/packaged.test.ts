// Packages the application around a stand-in for Electron's runtime, and runs the packaged files on Node.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { extractAll } from '@electron/asar';
import { expect, test } from 'vitest';
import { score } from '../../bench/score.ts';
import { dive, newFolder, readCsv, root } from '../support/files.ts';

const run = promisify(execFile);

// How Electron marks its fuses: a sentinel, a version, a count, and a digit for each. These are its defaults.
const FUSE_MARK = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08';
const FUSES = [
  'runAsNode',
  'cookieEncryption',
  'nodeOptions',
  'nodeCliInspect',
  'asarIntegrity',
  'onlyFromAsar',
  'ownSnapshot',
  'filePrivileges',
];

function standInRuntime() {
  const folder = newFolder();
  mkdirSync(join(folder, 'resources'));
  writeFileSync(join(folder, 'electron'), `${FUSE_MARK}10110001`, { mode: 0o755 });
  writeFileSync(
    join(folder, 'version'),
    JSON.parse(readFileSync(join(root, 'node_modules/electron/package.json'), 'utf8')).version,
  );
  return folder;
}

test.skipIf(process.platform !== 'linux')(
  'the packaged files have their fuses and licences, and do the main job',
  async () => {
    const output = newFolder();
    const builder = join(root, 'node_modules', 'electron-builder', 'cli.js');
    await run(
      process.execPath,
      [
        builder,
        '--linux',
        '--dir',
        '--publish',
        'never',
        `-c.electronDist=${standInRuntime()}`,
        `-c.directories.output=${output}`,
      ],
      // Under its flood of file requests, a pool of several threads can miss a wake-up and hang (seen on glibc 2.36).
      { cwd: root, env: { ...process.env, UV_THREADPOOL_SIZE: '1' }, timeout: 100_000 },
    );
    const packaged = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
    const resources = join(packaged, 'resources');

    const digits = readFileSync(join(packaged, 'clicktrain'), 'latin1').slice(FUSE_MARK.length);
    expect(FUSES.filter((_, index) => digits[index] === '1')).toEqual(['asarIntegrity', 'onlyFromAsar']);
    expect(readFileSync(join(resources, 'licences', 'interface.md'), 'utf8')).toMatch(/## svelte[^]*## wavesurfer\.js/);
    expect(readFileSync(join(resources, 'licences', 'main.md'), 'utf8')).toMatch(/## hono[^]*## ml-matrix/);

    // Electron reads the archive as a folder. Its workers get only what lies outside, in app.asar.unpacked.
    const archive = join(resources, 'app.asar');
    extractAll(archive, `${archive}.files`);
    renameSync(archive, `${archive}.packed`);
    renameSync(`${archive}.files`, archive);
    const { main } = JSON.parse(readFileSync(join(archive, 'package.json'), 'utf8'));
    expect(
      [main, 'resources/preload.cjs', 'dist/renderer/index.html'].filter((path) => !existsSync(join(archive, path))),
    ).toEqual([]);

    const [out, project, figure] = ['out.csv', 'dive.clicktrain', 'dive.png'].map((name) => join(output, name));
    const clicktrain = (...args) =>
      run(process.execPath, [join(archive, 'dist', 'main', 'cli.mjs'), ...args], { cwd: output });
    await clicktrain('assign', dive.audio, '--labels', dive.labels, '--out', out, '--project', project);
    expect(score(readCsv(dive.truth), readCsv(out)).error).toBeLessThan(0.03);
    await clicktrain('export', project, '--format', 'dive-figure', '--out', figure);
    expect(readFileSync(figure).toString('latin1', 1, 4)).toBe('PNG');
  },
);
