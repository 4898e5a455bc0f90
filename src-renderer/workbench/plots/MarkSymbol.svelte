<script lang="ts">
  import type { Mark } from '../../../src-shared/mark.ts';
  import { palette, type Look } from './palette.ts';

  const { look, standing = 'automatic' }: { look: Look; standing?: Mark['standing'] } = $props();
</script>

<svg viewBox="-1.6 -1.6 3.2 3.2" width="15" height="15" aria-hidden="true">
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
