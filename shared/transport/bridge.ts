import type { Progress } from '../api/method.ts';
import type { Reply } from '../util/refusal.ts';

/** All that the desktop's preload gives the page. An AbortSignal cannot cross it, so requests are cancelled by id. */
export type Bridge = {
  send(id: string, method: string, input: unknown, onProgress: (progress: Progress) => void): Promise<Reply>;
  cancel(id: string): void;
  /** Hears the native menu, which names one of the window's actions. */
  onAction(listener: (actionId: string) => void): void;
};
