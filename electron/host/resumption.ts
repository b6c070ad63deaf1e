import type { Progress } from '../../shared/api/method.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import type { SendOptions } from '../../shared/transport/send.ts';

/** The opening of last time's store. It starts before the page does, so the page joins it on the way. */
export class Resumption {
  readonly stop = new AbortController();
  #progress: Progress | undefined;
  #onProgress: SendOptions['onProgress'];

  report(progress: Progress): void {
    this.#progress = progress;
    this.#onProgress?.(progress);
  }

  /** The caller hears how far it has come, and ends it by cancelling. */
  join({ signal, onProgress }: SendOptions): void {
    this.#onProgress = onProgress;
    if (this.#progress) onProgress?.(this.#progress);
    onAbort(signal, () => this.stop.abort());
  }
}
