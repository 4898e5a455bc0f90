import type { SampleRange } from '../../../src-shared/recording.ts';
import { queryOf } from '../../session/api.ts';
import { LiveQuery } from '../../session/live-query.svelte.ts';
import { session } from '../../session/session.svelte.ts';

type Query = Record<keyof SampleRange | 'columns', string>;

/** Follows a picture of a range of the audio. Until a new one arrives, the old one can be stretched to where it belongs. */
export function audioPicture<Picture>(
  viewOf: () => SampleRange & { columns: number },
  request: (options: { query: Query }) => Promise<{ arrayBuffer(): Promise<ArrayBuffer> }>,
  decode: (bytes: ArrayBuffer) => Picture,
): LiveQuery<SampleRange, Picture> {
  const hasAudio = $derived(session.state?.project?.audioProblem === null);
  // More of a wide view is known as detection goes on.
  const clicksRevision = $derived(session.state?.project?.revisions.clicks);
  return new LiveQuery(
    () => (hasAudio && viewOf().columns > 0 && clicksRevision !== undefined ? viewOf() : undefined),
    async (view) => decode(await (await request({ query: queryOf(view) })).arrayBuffer()),
  );
}
