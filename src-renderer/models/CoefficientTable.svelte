<script lang="ts">
  import type { CoefficientRow } from '../../src-shared/model.ts';
  import { decimal } from '../../src-shared/wording.ts';

  const { coefficients }: { coefficients: CoefficientRow[] } = $props();
</script>

<table class="figures">
  <thead>
    <tr>
      <th>#</th>
      <th title="Level 1 is the click itself">Level</th>
      <th title="Band and position; between bars if only the size counts">(k, m)</th>
      <th>Band, Hz</th>
      <th title="From the onset">ms</th>
      <th title="Fisher's ratio">Power</th>
    </tr>
  </thead>
  <tbody>
    {#each coefficients as { level, band, position, lowHz, highHz, timeMs, unsigned, fisherRatio }, index (index)}
      <tr>
        <th>{index + 1}</th>
        <td>{level}</td>
        <td>{unsigned ? `|${band}, ${position}|` : `(${band}, ${position})`}</td>
        <td>{Math.round(lowHz)}–{Math.round(highHz)}</td>
        <td>{decimal(timeMs, 1)}</td>
        <td>{decimal(fisherRatio)}</td>
      </tr>
    {/each}
  </tbody>
</table>
