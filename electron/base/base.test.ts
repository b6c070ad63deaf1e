import { isAbsolute } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliLauncher } from './launcher.ts';
import { dataPath } from './paths.ts';
import { Slots } from './slots.ts';

test('slots go to waiters in order, and the queue ends in length, in time and on a cancel', async () => {
  const slots = new Slots({ size: 1, maxWaiting: 3, maxWaitMs: 50, busyMessage: 'Busy.' });
  const cancel = new AbortController();
  await slots.take();
  const takers = [slots.take(cancel.signal), slots.take(), slots.take(), slots.take()];
  cancel.abort(new Error('Cancelled.'));
  slots.giveBack();

  const outcomes = await Promise.allSettled(takers);

  expect(outcomes.map(({ reason }) => reason?.message)).toEqual(['Cancelled.', undefined, 'Busy.', 'Busy.']);
  slots.giveBack();
  expect(await slots.run(async () => 'free')).toBe('free');
});

test("an agent's configuration never names a path that macOS will take away", () => {
  const binary = 'Toolroom.app/Contents/MacOS/Toolroom';
  for (const place of ['/Volumes/Toolroom 0.1.0-arm64', '/private/var/folders/x/T/AppTranslocation/1F/d'])
    expect(() => cliLauncher(`${place}/${binary}`)).toThrow('Drag Toolroom to Applications');
  for (const place of ['/Applications', '/Volumes/External/Applications'])
    expect(cliLauncher(`${place}/${binary}`).command).toBe(`${place}/${binary}`);
});

test('an empty TOOLROOM_HOME does not make the current folder, which may be a web root, the data folder', () => {
  vi.stubEnv('TOOLROOM_HOME', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(dataPath('toolroom.log')).toSatisfy(isAbsolute);
});
