import { MediaQuery } from 'svelte/reactivity';
import { DEFAULT_PREFERENCES, type Preferences } from '../../src-shared/preferences.ts';
import { api, bodyOf } from './api.ts';

const prefersDark = new MediaQuery('(prefers-color-scheme: dark)');

class StoredPreferences {
  current = $state.raw(DEFAULT_PREFERENCES);
  readonly isDark = $derived(this.current.theme === 'system' ? prefersDark.current : this.current.theme === 'dark');

  async load(): Promise<void> {
    this.current = await bodyOf(api.preferences.$get()).catch(() => this.current);
  }

  change(changes: Partial<Preferences>): void {
    this.current = { ...this.current, ...changes };
    api.preferences.$post({ json: this.current }).catch(() => undefined);
  }

  /** Choosing the system's own theme goes back to following the system. */
  toggleTheme(): void {
    const wantsDark = !this.isDark;
    this.change({ theme: wantsDark === prefersDark.current ? 'system' : wantsDark ? 'dark' : 'light' });
  }
}

export const preferences = new StoredPreferences();
