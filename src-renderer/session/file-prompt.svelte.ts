import type { FilePurpose } from '../../src-shared/file-choices.ts';
import { api, bodyOf } from './api.ts';
import { session, type StateRequest } from './session.svelte.ts';

/** Asks the user for files: in a native dialog where there is one, otherwise through `FilePicker`. */
class FilePrompt {
  pending = $state.raw<{ purpose: FilePurpose; answer: (paths: string[]) => void }>();

  /** `use` is not called if the user cancels. */
  async choose(purpose: FilePurpose, use: (paths: string[]) => StateRequest): Promise<void> {
    try {
      const paths = session.state?.hasNativeDialogs
        ? await bodyOf(api.files.choose.$post({ json: { purpose } }))
        : await new Promise<string[]>((answer) => (this.pending = { purpose, answer }));
      this.pending = undefined;
      if (paths.length > 0) await session.send(() => use(paths));
    } catch (error) {
      session.complain(error);
    }
  }
}

export const filePrompt = new FilePrompt();
