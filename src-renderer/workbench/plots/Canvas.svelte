<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';

  /** Runs again whenever any state that it reads changes. It draws in CSS pixels. */
  const { draw }: { draw: (context: CanvasRenderingContext2D, width: number, height: number) => void } = $props();

  let width = $state(0);
  let height = $state(0);

  function paint(canvas: HTMLCanvasElement) {
    const ratio = devicePixelRatio.current ?? 1;
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const context = canvas.getContext('2d');
    if (!context || width === 0 || height === 0) return;
    context.reset();
    context.scale(ratio, ratio);
    context.font = '11px Inter, system-ui, sans-serif';
    draw(context, width, height);
  }
</script>

<!-- In whole pixels, since a canvas that is stretched by a fraction is blurred. -->
<div bind:clientWidth={width} bind:clientHeight={height}>
  <canvas style:width="{width}px" style:height="{height}px" {@attach paint}></canvas>
</div>

<style>
  div,
  canvas {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
</style>
