<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';

  /** Runs again whenever any state that it reads changes. It draws in CSS pixels. */
  const { draw }: { draw: (context: CanvasRenderingContext2D, width: number, height: number) => void } = $props();

  let width = $state(0);
  let height = $state(0);

  function paint(canvas: HTMLCanvasElement) {
    const ratio = devicePixelRatio.current ?? 1;
    canvas.width = Math.round(width * ratio);
    canvas.height = Math.round(height * ratio);
    const context = canvas.getContext('2d');
    if (!context || width === 0) return;
    context.scale(ratio, ratio);
    context.font = '11px Inter, system-ui, sans-serif';
    draw(context, width, height);
  }
</script>

<canvas bind:clientWidth={width} bind:clientHeight={height} {@attach paint}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
</style>
