<script lang="ts">
  import { startOf, startTimeOf, type Recording } from '../../src-shared/recording.ts';
  import { clockText, isClockUnset, TIME_SOURCES, zoneText } from '../../src-shared/start-time.ts';
  import { api } from '../session/api.ts';
  import { sendHere } from '../session/send-here.ts';

  const { recording }: { recording: Recording } = $props();

  const time = $derived(startTimeOf(recording));
  const stated = $derived(recording.files[0].start);
  const utcMs = $derived(startOf(recording).utcMs);
  // As text, so that what is being typed outlasts the states that arrive during a job.
  const savedStart = $derived(time ? clockText(time.clockMs) : '');
  const savedZone = $derived(time && time.utcOffsetMinutes !== null ? zoneText(time.utcOffsetMinutes) : '');
  let start = $derived(savedStart);
  let zone = $derived(savedZone);
  let problem = $state<string>();

  async function correct(event: SubmitEvent) {
    event.preventDefault();
    problem = await sendHere(() => api.dives.start.$post({ json: { start, zone } }));
    if (!problem) [start, zone] = [savedStart, savedZone];
  }
</script>

<form onsubmit={correct}>
  <input aria-label="Start time" placeholder="yyyy-mm-dd hh:mm:ss" spellcheck="false" bind:value={start} />
  <input aria-label="Time zone" placeholder="Zone, such as UTC+2" spellcheck="false" bind:value={zone} />
  <button disabled={start === savedStart && zone === savedZone}>Correct</button>
  {#if recording.correctedStart}
    <button type="button" onclick={async () => (problem = await sendHere(() => api.dives.start.restore.$post()))}>
      Remove the correction
    </button>
  {/if}
</form>
{#if problem}<p role="alert">{problem}</p>{/if}
<p class="muted">
  {#if utcMs !== null && time?.utcOffsetMinutes !== 0}That is {clockText(utcMs)} UTC.{/if}
  {#if !time}
    Neither the file nor its name says when it began.
  {:else if recording.correctedStart}
    Corrected by hand{stated ? `, in place of ${TIME_SOURCES[stated.source]}` : ''}.
  {:else}
    From {TIME_SOURCES[time.source]}.
  {/if}
  {#if time && isClockUnset(time)}
    The recorder's clock was not set, so exports leave UTC empty until you give the time.
  {:else if utcMs === null}
    Exports leave UTC empty until you give the {time ? 'zone' : 'time and zone'}.
  {/if}
</p>

<style>
  form {
    display: flex;
    gap: 8px;
  }
  input {
    flex: 1;
    min-width: 0;
  }
  [role='alert'] {
    color: var(--problem);
  }
</style>
