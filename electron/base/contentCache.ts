import { sha256 } from './sha256.ts';

const KEPT_RESULTS = 2000;

/** Remembers a result for each text, and drops those unused for longest. */
export class ContentCache<Result> {
  readonly #results = new Map<string, Result>();

  get(text: string): Result | undefined {
    const key = sha256(text);
    const result = this.#results.get(key);
    if (result !== undefined && this.#results.delete(key)) this.#results.set(key, result);
    return result;
  }

  set(text: string, result: Result): Result {
    this.#results.set(sha256(text), result);
    if (this.#results.size > KEPT_RESULTS) this.#results.delete(this.#results.keys().next().value as string);
    return result;
  }
}
