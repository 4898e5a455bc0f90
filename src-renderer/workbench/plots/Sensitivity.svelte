<script lang="ts">
  import { isWhaleSound, onsetOf } from '../../../src-shared/click.ts';
  import { THRESHOLDS_DB } from '../../../src-shared/detection.ts';
  import { between, nearest } from '../../../src-shared/sorted-search.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { api, bodyOf, queryOf } from '../../session/api.ts';
  import { LiveQuery } from '../../session/live-query.svelte.ts';
  import { session } from '../../session/session.svelte.ts';
  import type { Bench } from '../bench.svelte.ts';
  import Canvas from './Canvas.svelte';
  import { palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { timeScale } from './scales.ts';

  /** Tries a threshold on the stretch on screen, before the whole recording is searched again. */
  const { bench, thresholdDb }: { bench: Bench; thresholdDb: number } = $props();

  const SAME_CLICK_MS = 1;

  const preview = new LiveQuery(
    () => ({ ...bench.view.range, thresholdDb }),
    (question) => bodyOf(api.threshold.preview.$get({ query: queryOf(question) })),
  );

  const difference = $derived.by(() => {
    if (!preview.result) return undefined;
    const { question, answer: found } = preview.result;
    const now = between(bench.marks, question.startSample, question.endSample, onsetOf);
    const isAmong = (onsets: number[], onset: number) =>
      Math.abs((nearest(onsets, onset, Number) ?? Infinity) - onset) <= bench.samplesIn(SAME_CLICK_MS);
    const staying = now.filter(({ kind, standing }) => isWhaleSound(kind) || standing === 'manual').map(onsetOf);
    const automatic = now.filter(({ kind, standing }) => isWhaleSound(kind) && standing !== 'manual').map(onsetOf);
    return {
      found,
      gained: found.filter((onset) => !isAmong(staying, onset)),
      lost: automatic.filter((onset) => !isAmong(found, onset)),
    };
  });

  function draw(context: CanvasRenderingContext2D, width: number, height: number) {
    const { toPixel } = timeScale(bench.view.range, width);
    const { found = [], gained = [], lost = [] } = difference ?? {};
    context.fillStyle = palette().plain;
    for (const onset of found) context.fillRect(toPixel(onset), 6, 1, height - 12);
    [context.font, context.textAlign, context.textBaseline] = ['600 15px Inter', 'center', 'middle'];
    for (const [onsets, sign, colour] of [
      [gained, '+', palette().gained],
      [lost, '×', palette().doubt],
    ] as const) {
      context.fillStyle = colour;
      for (const onset of onsets) context.fillText(sign, toPixel(onset), height / 2);
    }
  }

  async function apply() {
    const json = { thresholdDb };
    if (await session.send(() => api.threshold.$post({ json }))) bench.previewDb = undefined;
  }
</script>

<section aria-label="Detection sensitivity">
  <div>
    <label>
      Threshold
      <input
        type="range"
        min={THRESHOLDS_DB.lowest}
        max={THRESHOLDS_DB.highest}
        bind:value={bench.previewDb}
        {@attach (input) => input.focus()}
        onkeydown={({ key }) => key === 'Enter' && apply()}
      />
      {thresholdDb} dB over noise
    </label>
    <span class="clipped">
      {#if preview.problem}{preview.problem}
      {:else if difference}{counted(difference.found.length, 'click')} on screen: + {difference.gained.length} new, × {difference
          .lost.length} lost
      {:else}Trying it…{/if}
    </span>
    <button
      class="primary"
      title="Every label and hand edit is kept"
      disabled={thresholdDb === bench.project.thresholdDb}
      onclick={apply}
    >
      Detect again
    </button>
    <button onclick={() => (bench.previewDb = undefined)}>Cancel</button>
  </div>
  <Panel aria-label="Clicks that this threshold finds" style="height: 22px"><Canvas {draw} /></Panel>
</section>

<style>
  div,
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    white-space: nowrap;
  }
  div {
    padding: 4px 8px 4px 12px;
    background: var(--caution);
  }
  span {
    flex: 1;
    font-weight: 500;
    text-align: right;
  }
  button {
    padding-block: 2px;
  }
</style>
