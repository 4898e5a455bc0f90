<script lang="ts">
  import type { Look } from '../../../src-shared/whale-looks.ts';
  import type { Mark } from '../../../src-shared/mark.ts';
  import { palette } from './palette.ts';

  const {
    look,
    standing = 'automatic',
    size = 15,
  }: { look: Look; standing?: Mark['standing']; size?: number } = $props();
</script>

<svg viewBox="-1.6 -1.6 3.2 3.2" width={size} height={size} aria-hidden="true">
  <polygon
    points={look.outline.join(' ')}
    fill={standing === 'doubtful' ? 'none' : look.colour}
    stroke={standing === 'manual' ? palette().ink : look.colour}
    stroke-width={standing === 'manual' || standing === 'doubtful' ? 0.3 : 0}
  />
</svg>

<style>
  svg {
    flex: none;
  }
</style>
