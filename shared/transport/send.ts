import type { Progress } from '../api/method.ts';
import type { Reply } from '../util/refusal.ts';

export type SendOptions = {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Names an agent's conversation. */
  conversation?: string;
};

/** One request and its reply, over any transport. It never rejects: a failure is a reply too. */
export type Send = (method: string, input: unknown, options?: SendOptions) => Promise<Reply>;
