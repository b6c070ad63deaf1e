import { afterAll, vi } from 'vitest';
import '../base/wasmFlags.ts';

// The next file runs in the same process.
afterAll(() => {
  vi.unstubAllEnvs().unstubAllGlobals().restoreAllMocks().useRealTimers();
});
