<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { SPECTROGRAM } from '../../../src-shared/views.ts';
  import { api } from '../../session/api.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { audioPicture } from './audio-picture.svelte.ts';
  import Canvas from './Canvas.svelte';
  import { imageOf } from './colour-maps.ts';
  import { wheelGestures } from './gestures.ts';
  import { palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { ticks, timeScale } from './scales.ts';
  import { timeGestures } from './time-gestures.ts';

  const { bench }: { bench: Bench } = $props();

  const { rows, mostColumns, stepsPerDb } = SPECTROGRAM;
  /** The colours run from the view's quieter parts up to its loudest, over at least this many decibels. */
  const CONTRAST = { quietShare: 0.35, leastDb: 30 };

  let width = $state(0);

  const nyquistKhz = $derived(bench.recording.sampleRate / 2000);
  const columns = $derived(Math.min(bench.view.span, mostColumns, Math.round(width * (devicePixelRatio.current ?? 1))));
  const levels = audioPicture(
    () => ({ ...bench.view.range, columns }),
    api.spectrogram.$get,
    (bytes) => new Uint8Array(bytes),
  );

  const image = $derived.by(() => {
    const bytes = levels.result?.answer;
    if (!bytes) return undefined;
    const counts = new Uint32Array(256);
    for (let i = 0; i < bytes.length; i++) counts[bytes[i]]++;
    // A gap or digital silence is no measure of the noise.
    let quieter = CONTRAST.quietShare * (bytes.length - counts[0]);
    const quiet = counts.findIndex((count, level) => level > 0 && (quieter -= count) <= 0);
    const range = Math.max(CONTRAST.leastDb * stepsPerDb, counts.findLastIndex(Boolean) - quiet);
    const colours = counts.map(
      (_, level) => palette().loudness[Math.max(0, Math.min(255, Math.round((255 * (level - quiet)) / range)))],
    );
    const across = bytes.length / rows;
    return imageOf(across, rows, (pixels) => {
      for (let column = 0, i = 0; column < across; column++)
        for (let row = rows - 1; row >= 0; row--) pixels[row * across + column] = colours[bytes[i++]];
    });
  });

  function draw(context: CanvasRenderingContext2D, _width: number, height: number) {
    if (!image || !levels.result) return;
    const { startSample, endSample } = levels.result.question;
    const [left, right] = [startSample, endSample].map(timeScale(bench.view.range, width).toPixel);
    context.drawImage(image, left, 0, right - left, height);
  }

  function drawScale(context: CanvasRenderingContext2D, _width: number, height: number) {
    [context.fillStyle, context.strokeStyle, context.lineWidth, context.textBaseline] = [
      palette().ink,
      palette().panel,
      3,
      'middle',
    ];
    const below = ticks(0, nyquistKhz, height / 24).values.filter(
      (khz) => khz > 0 && height * (1 - khz / nyquistKhz) > 20,
    );
    for (const khz of [...below, nyquistKhz]) {
      const y = Math.round(height * (1 - khz / nyquistKhz));
      context.fillRect(0, y, 4, 1);
      for (const paint of ['strokeText', 'fillText'] as const) context[paint](`${khz} kHz`, 7, Math.max(7, y));
    }
  }
</script>

<Panel
  aria-label="Spectrogram from 0 to {nyquistKhz} kHz"
  style="cursor: text"
  data-from={levels.result?.question.startSample}
  bind:width
  {@attach timeGestures(
    bench,
    () => width,
    () => undefined,
  )}
  {@attach wheelGestures(bench.view)}
>
  <Canvas {draw} />
  <Canvas draw={drawScale} />
</Panel>
