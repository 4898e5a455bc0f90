import { zValidator } from '@hono/zod-validator';
import type { z } from 'zod';
import { InputError } from '../../src-shared/input-error.ts';

/** Checks a request's JSON body or query against a schema, and fails like any other bad input. */
export function validated<Target extends 'json' | 'query', Schema extends z.ZodType>(target: Target, schema: Schema) {
  return zValidator(target, schema, (result) => {
    if (result.success) return;
    const [{ path, message }] = result.error.issues;
    throw new InputError(`The request was refused at "${path.join('.')}": ${message}`);
  });
}
