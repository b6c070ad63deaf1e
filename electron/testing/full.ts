/**
 * True in `npm run test:full`, which runs the tests that have `@full` in their names. It is for the longest runs:
 * `numRuns: FULL ? 200 : 20`, or `test.runIf(FULL)`.
 */
export const FULL = Boolean(process.env.TOOLROOM_FULL);
