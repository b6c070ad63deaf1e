import { inMegabytes } from '../../../../shared/util/limits.ts';
import { failure } from './ending.ts';
import { fileError } from './folders.ts';
import type { ModuleFailure } from './protocol.ts';

const MAX_BYTES = 512 * 1024 * 1024;

/** How much one call has added to a folder. */
export class Quota {
  /** Ends the call even where the module ignores the failed write, since a file may have been cut short. */
  failure: ModuleFailure | undefined;
  readonly #folderName: string;
  #bytes = 0;

  constructor(folderName: string) {
    this.#folderName = folderName;
  }

  /** Negative for what is removed. */
  add(bytes: number): void {
    if (this.#bytes + bytes > MAX_BYTES) {
      this.failure ??= failure(
        `a call may put at most ${inMegabytes(MAX_BYTES)} in ${this.#folderName}; work in smaller parts`,
      );
      throw fileError('ENOSPC');
    }
    this.#bytes = Math.max(0, this.#bytes + bytes);
  }
}
