import { createHash } from 'node:crypto';
import { parse } from 'node:path';
import { PROJECT_EXTENSION } from '../../src-shared/file-choices.ts';

/** A code made from a recording's content, and the extension. */
export const endingFor = (content: string): string =>
  `.${createHash('sha256').update(content).digest('hex').slice(0, 8)}.${PROJECT_EXTENSION}`;

/** A project's name, without its extension or its code. */
export const projectName = (path: string): string => parse(path).name.replace(/\.[0-9a-f]{8}$/, '');
