<script lang="ts">
  import { clockTime } from '../../../src-shared/wording.ts';
  import type { Bench } from '../bench.svelte.ts';
  import Canvas from './Canvas.svelte';
  import { palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { CLOCK_STEPS_S, linearScale, ticks } from './scales.ts';

  const { bench }: { bench: Bench } = $props();

  const fromS = $derived(bench.secondsAt(bench.view.range.startSample));
  const toS = $derived(bench.secondsAt(bench.view.range.endSample));

  function draw(context: CanvasRenderingContext2D, width: number) {
    const scale = linearScale(fromS, toS, 0, width);
    const { step, values } = ticks(fromS, toS, width / 85, CLOCK_STEPS_S);
    const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
    context.fillStyle = palette().text;
    for (const timeS of values) {
      const x = Math.round(scale.toPixel(timeS));
      context.fillRect(x, 0, 1, 6);
      context.fillText(clockTime(timeS, decimals), x + 4, 15);
    }
  }
</script>

<Panel aria-label="Time from {clockTime(fromS, 3)} to {clockTime(toS, 3)}"><Canvas {draw} /></Panel>
