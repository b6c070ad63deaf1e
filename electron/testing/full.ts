/**
 * True in `npm run test:full`, which runs the test files that import this. It is for the longest exhaustive runs:
 * `numRuns: FULL ? 200 : 20`, or `test.runIf(FULL)`.
 */
export const FULL = Boolean(process.env.TOOLROOM_FULL);
