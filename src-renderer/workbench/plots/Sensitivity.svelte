<script lang="ts">
  import { THRESHOLDS_DB } from '../../../src-shared/detection.ts';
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

  const editsRevision = $derived(Math.max(bench.project.revisions.clicks, bench.project.revisions.labels));
  const preview = new LiveQuery(
    () => ({ query: queryOf({ ...bench.view.range, thresholdDb }), editsRevision }),
    ({ query }) => bodyOf(api.threshold.preview.$get({ query })),
  );
  const difference = $derived(preview.result?.answer);
  const isOfAnotherThreshold = $derived(
    preview.result && preview.result.question.query.thresholdDb !== `${thresholdDb}`,
  );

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
    <span class={['clipped', { muted: isOfAnotherThreshold }]} aria-busy={isOfAnotherThreshold}>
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
