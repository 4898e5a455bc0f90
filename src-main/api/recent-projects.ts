import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const MOST_RECENT = 8;
const listFile = (home: string) => join(home, '.recent.json');

// The list is a convenience, so failing to read or write it stops nothing.

export function recentProjects(home: string): string[] {
  try {
    return z
      .array(z.string())
      .parse(JSON.parse(readFileSync(listFile(home), 'utf8')))
      .filter(existsSync);
  } catch {
    return [];
  }
}

export function rememberProject(home: string, path: string): void {
  const paths = [...new Set([path, ...recentProjects(home)])].slice(0, MOST_RECENT);
  try {
    mkdirSync(home, { recursive: true });
    writeFileSync(listFile(home), JSON.stringify(paths));
  } catch {
    return;
  }
}
