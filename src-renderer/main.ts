import '@fontsource/inter/latin-400.css';
import '@fontsource/inter/latin-500.css';
import '@fontsource/inter/latin-600.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { preferences } from './session/preferences.svelte.ts';
import './theme.css';

// A canvas is not drawn again when its font arrives.
await Promise.allSettled([preferences.load(), document.fonts.load('1em Inter')]);
mount(App, { target: document.body });
