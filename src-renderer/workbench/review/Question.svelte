<script lang="ts">
  import { onMount } from 'svelte';
  import type { Mark } from '../../../src-shared/mark.ts';
  import { clockTime, counted } from '../../../src-shared/wording.ts';
  import CommandButton from '../../views/CommandButton.svelte';
  import type { Bench } from '../bench.svelte.ts';
  import { reasonOf, verdictOf } from '../verdict.ts';
  import CandidateCard from './CandidateCard.svelte';
  import { candidatesFor } from './candidates.ts';

  const { bench, mark }: { bench: Bench; mark: Mark } = $props();

  const MOST_CARDS = 3;
  const CONTEXT_MS = 30_000;

  const isAudit = $derived(bench.review.mode === 'audit');
  const stretch = $derived(bench.review.stretch.length > 0 ? bench.review.stretch : [mark]);
  const candidates = $derived(candidatesFor(mark, stretch, bench.marks, bench.indexOf, bench.whales));
  const suggested = $derived(mark.prediction?.identity ?? undefined);
  const label = $derived(mark.standing === 'manual' ? mark.identity : undefined);
  const timeOf = ({ onsetSample }: Mark) => clockTime(bench.secondsAt(onsetSample), stretch.length > 1 ? 0 : 3);

  function restText(lead: string, areBusy: boolean): string {
    const names = candidates.slice(MOST_CARDS).flatMap(({ whale, isBusy }) => (isBusy === areBusy ? [whale.name] : []));
    return names.length > 0 ? `${lead}: ${names.join(', ')}.` : '';
  }

  // Each question has a component of its own.
  onMount(() => {
    const context = bench.samplesIn(CONTEXT_MS);
    bench.selection.set([...stretch, mark]);
    bench.selection.pointedId = undefined;
    bench.view.frame({
      startSample: stretch[0].onsetSample - context,
      endSample: stretch[stretch.length - 1].onsetSample + context,
    });
  });
</script>

<section aria-label="Question">
  <div class="asking">
    <div>
      <h2>
        {#if isAudit}Is the click at {timeOf(mark)} really {bench.nameOf(suggested ?? 'other')}'s?
        {:else if stretch.length > 1}Whose are the {counted(stretch.length, 'click')} from {timeOf(stretch[0])} to {timeOf(
            stretch[stretch.length - 1],
          )}?
        {:else}Whose is the click at {timeOf(mark)}?{/if}
      </h2>
      <p>
        {#if isAudit}Drawn at random. If it is wrong and you know whose it is, that whale's number also corrects it.
        {:else}<strong>{verdictOf(bench, mark)}.</strong> {reasonOf(bench, mark)}{/if}
      </p>
    </div>
    {#if label !== undefined}
      <button onclick={() => bench.review.answer({ identity: label })}>
        Keep <span class="clipped name">{bench.nameOf(label)}</span>
      </button>
    {/if}
    {#if suggested !== undefined}
      <CommandButton id="accept" look="primary" showKey>
        {label === undefined ? 'Yes,' : 'Change to'} <span class="clipped name">{bench.nameOf(suggested)}</span>
      </CommandButton>
    {/if}
    {#if isAudit}<CommandButton id="reject" showKey>Wrong</CommandButton>
    {:else}
      <CommandButton id="labelOther" showKey>Other</CommandButton>
      <CommandButton id="labelNoise" showKey>Noise</CommandButton>
    {/if}
    <CommandButton id="unsure" showKey>Cannot tell</CommandButton>
  </div>
  <div class="cards">
    {#each candidates.slice(0, MOST_CARDS) as candidate (candidate.whale.id)}
      <CandidateCard {bench} {candidate} {stretch} isSuggested={candidate.whale.id === suggested} />
    {/each}
  </div>
  {#if candidates.length > MOST_CARDS}
    <p class="muted rest clipped">
      {restText('Also possible', false)}
      {restText('Clicking at the same time', true)} Any whale's number answers.
    </p>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    padding: 8px 12px;
  }
  .asking {
    display: flex;
    align-items: start;
    gap: 6px;
    height: 62px;
  }
  .asking div {
    flex: 1;
    min-width: 0;
  }
  h2 {
    font-size: 1.15rem;
    letter-spacing: 0;
    text-transform: none;
    color: var(--text);
  }
  p {
    font-size: 0.93rem;
    line-height: 1.3;
  }
  strong {
    font-weight: 600;
  }
  .name {
    max-width: 110px;
  }
  .cards {
    display: flex;
    gap: 10px;
    min-height: 0;
  }
  .rest {
    margin: 4px 0 -4px;
    font-size: 0.88rem;
  }
</style>
