<script lang="ts">
  import { reasonText, type ClickKind } from '../../src-shared/click.ts';
  import { clockTime, counted } from '../../src-shared/wording.ts';
  import CommandButton from '../views/CommandButton.svelte';
  import type { BenchActions } from './actions.ts';
  import type { Bench } from './bench.svelte.ts';
  import type { Mark } from '../../src-shared/mark.ts';
  import { subjectOf } from './plots/draw-marks.ts';
  import MarkSymbol from './plots/MarkSymbol.svelte';
  import { lookOf } from './plots/palette.ts';
  import Panel from './plots/Panel.svelte';
  import Waveform from './plots/Waveform.svelte';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();

  const SHOWN_MS = { before: 2, after: 25, tick: 5 };
  const KIND_NAMES: Record<ClickKind, string> = {
    usual: 'Click',
    creak: 'Creak click',
    coda: 'Coda click',
    slow: 'Slow click',
    echo: 'Echo',
    noise: 'Noise',
  };

  const { focus, marks } = $derived(bench.selection);
  const onset = $derived(focus?.onsetSample ?? 0);
  const at = (ms: number) => onset + Math.round((ms * bench.recording.sampleRate) / 1000);
  const range = $derived({ startSample: at(-SHOWN_MS.before), endSample: at(SHOWN_MS.after) });

  function verdictOf({ identity, standing, prediction, kind, echoOfSample, onsetSample }: Mark): string {
    if (identity !== undefined && standing === 'manual') return `Labelled ${bench.nameOf(identity)}`;
    if (identity !== undefined && prediction) {
      const confidence = `${Math.floor(100 * prediction.confidence)}% sure`;
      return `${standing === 'doubtful' ? 'Perhaps' : 'Assigned to'} ${bench.nameOf(identity)}, ${confidence}`;
    }
    if (kind !== 'echo' || echoOfSample === null) return 'Unassigned';
    return `Repeats the click ${(1000 * bench.secondsAt(onsetSample - echoOfSample)).toFixed(1)} ms earlier`;
  }
</script>

<section aria-label="Selected click">
  {#if focus}
    {const look = $derived(lookOf(subjectOf(focus), bench.project.whales))}
    <div class="facts">
      <h2>
        {KIND_NAMES[focus.kind]}
        {focus.id}{marks.length > 1 ? `, one of ${counted(marks.length, 'selected', 'selected')}` : ''}
      </h2>
      <div class="verdict">
        <MarkSymbol {look} standing={focus.standing} /><span class="clipped">{verdictOf(focus)}</span>
        {#if actions.accept.enabled?.()}
          <CommandButton id="accept" action={actions.accept} showKey>
            {focus.standing === 'manual' ? 'Change it' : 'Accept'}
          </CommandButton>
        {/if}
      </div>
      <p class="muted">
        {clockTime(bench.secondsAt(onset), 3)} · {focus.levelDb.toFixed(1).replace('-', '−')} dB · {focus.snrDb.toFixed(
          0,
        )} dB over noise
      </p>
      {#if focus.prediction}
        <p class="reason">{reasonText(focus.prediction.reason, (id) => bench.nameOf(id))}.</p>
      {/if}
    </div>
    <Panel aria-label="Waveform of the selected click">
      {#each { length: SHOWN_MS.after / SHOWN_MS.tick }, index (index)}
        {const ms = $derived(index * SHOWN_MS.tick)}
        <span class="tick muted" style:left="{(100 * (ms + SHOWN_MS.before)) / (SHOWN_MS.before + SHOWN_MS.after)}%">
          {ms} ms
        </span>
      {/each}
      <div class="wave"><Waveform {range} colour={typeof focus.identity === 'number' ? look.colour : undefined} /></div>
    </Panel>
  {:else}
    <p class="muted empty">
      Select a click to see it here: click on one, or step through them with <kbd>←</kbd> <kbd>→</kbd>
    </p>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 390px minmax(0, 1fr);
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  .facts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    place-content: start;
    justify-items: start;
    gap: 3px;
    padding: 9px 12px 0;
    overflow-y: auto;
  }
  .verdict {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    min-height: 31px;
  }
  .verdict span {
    flex: 1;
    font-size: 1.08rem;
    font-weight: 600;
  }
  .reason::first-letter {
    text-transform: uppercase;
  }
  .tick {
    position: absolute;
    inset-block: 0;
    display: flex;
    align-items: end;
    padding: 0 0 2px 4px;
    border-left: 1px solid var(--raised);
    font-size: 11px;
  }
  .wave {
    position: absolute;
    inset: 4px 0 16px;
  }
  .empty {
    grid-column: 1 / -1;
    place-self: center;
  }
</style>
