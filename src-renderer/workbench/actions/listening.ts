import type { SampleRange } from '../../../src-shared/recording.ts';
import { SLOWDOWNS } from '../../../src-shared/views.ts';
import type { Action, Actions } from '../../session/commands.svelte.ts';
import type { Bench } from '../bench.svelte.ts';
import { GAINS_DB } from '../listening/player.svelte.ts';
import { following } from './moving.ts';

const MARGIN_MS = 100;

export function listeningActions(bench: Bench): Actions {
  const { player, selection, view } = bench;

  /** A selected stretch; or else on from the selected click, the cursor or the edge of the view. */
  function wanted(): SampleRange {
    const [{ range, extent, marks, cursor }, margin] = [selection, bench.samplesIn(MARGIN_MS)];
    if (range) return range;
    if (extent && marks.length > 1)
      return { startSample: extent.startSample - margin, endSample: extent.endSample + margin };
    const from = extent?.startSample ?? cursor;
    const isInView = from !== undefined && view.contains(from);
    return {
      startSample: isInView ? Math.max(view.range.startSample, from - margin) : view.range.startSample,
      endSample: Infinity,
    };
  }

  const playing = (rangeOf: () => SampleRange): Action => ({
    run: () => (player.playhead === undefined ? player.play(rangeOf()) : player.stop()),
    enabled: () => bench.hasAudio,
  });
  const selectedWhale = () => (typeof selection.focus?.identity === 'number' ? selection.focus.identity : undefined);

  return {
    play: playing(wanted),
    playView: playing(() => view.range),
    nextSpeed: { run: () => player.adjust({ slowdown: following<number>(SLOWDOWNS, player.slowdown) }) },
    louder: { run: () => (player.gainDb += GAINS_DB.step) },
    quieter: { run: () => (player.gainDb -= GAINS_DB.step) },
    solo: {
      run: () => player.adjust({ soloId: player.soloId === selectedWhale() ? undefined : selectedWhale() }),
      enabled: () => (player.soloId ?? selectedWhale()) !== undefined,
      checked: () => player.soloId !== undefined,
    },
  };
}
