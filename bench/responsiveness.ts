import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Locator, type Page } from '@playwright/test';
import type { TestStore } from '../electron/testing/testStore.ts';
import { browserOptions } from '../scripts/browser.ts';
import { ensure, type Figure, figureOf, inTurn } from './measure.ts';
import { openToolroom } from './window.ts';

const ROUNDS = 7;

/** Runs in the page: notes for each key the time from its press until the next frame has been painted. */
const WATCH_KEYS = `
  window.keyTimes = [];
  addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => keyTimes.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), true);`;

/** Runs in the page: scrolls down and across a step in each frame, then to the far end by leaps. */
const SCROLL = `async (element) => {
  const height = element.scrollHeight - element.clientHeight;
  const width = element.scrollWidth - element.clientWidth;
  const places = [
    ...Array.from({ length: 30 }, (_, at) => [0, at * 100]),
    ...Array.from({ length: 30 }, (_, at) => [at * 100, 3000]),
    ...Array.from({ length: 20 }, (_, at) => [(width * (at + 1)) / 20, (height * (at + 1)) / 20]),
  ];
  for (const [left, top] of places) {
    element.scrollTo(left, top);
    await new Promise(requestAnimationFrame);
  }
}`;

async function slowestKey(page: Page, keys: readonly string[]): Promise<number> {
  await page.evaluate('keyTimes.length = 0');
  for (const key of keys) {
    await page.keyboard.press(key);
    await sleep(120);
  }
  return Math.max(...(await page.evaluate<number[]>('keyTimes')));
}

async function requireText(place: Locator, text: string): Promise<void> {
  const shown = await place.innerText();
  ensure(shown.includes(text), `${text} is not in ${shown}`);
}

/** Types a query and erases it again, since the widest lists come with the first letter and the last erasure. */
async function timeSearch(box: Locator, query: string, result: Locator, text: string): Promise<number> {
  await box.focus();
  const typing = await slowestKey(box.page(), [...query]);
  await requireText(result, text);
  return Math.max(typing, await slowestKey(box.page(), Array(query.length).fill('Backspace')));
}

type TraceEvent = { name: string; pid: number; tid: number; dur?: number; args?: { name?: string } };

/** From a trace, since the page itself is told only of tasks over 50 ms. */
async function longestTask(browser: Browser, page: Page, work: () => Promise<unknown>): Promise<number> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const pageThreads = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = events.filter((event) => event.name === 'RunTask' && pageThreads.has(threadOf(event)));
  ensure(tasks.length > 0, 'the trace has no task of the page');
  return Math.max(...tasks.map(({ dur = 0 }) => dur / 1000));
}

async function timeScroll(browser: Browser, list: Locator, lastText: string): Promise<number> {
  const longest = await longestTask(browser, list.page(), async () => {
    await list.evaluate(new Function(`return ${SCROLL}`)());
    await sleep(200);
  });
  await requireText(list, lastText);
  await list.evaluate((element) => element.scrollTo(0, 0));
  await sleep(200);
  return longest;
}

/** Each sample is the worst of a whole round: its slowest keystroke, or its longest block. */
export async function responsiveness(shop: TestStore): Promise<{ work: string; figure: Figure }[]> {
  await using browser = await chromium.launch(browserOptions());
  await using opened = await openToolroom(browser, shop);
  const { page } = opened;
  await page.evaluate(WATCH_KEYS);
  const figures: { work: string; figure: Figure }[] = [];
  const measure = async (work: string, sample: () => Promise<number>): Promise<void> => {
    const [samples = []] = await inTurn(ROUNDS, 0, [sample]);
    figures.push({ work, figure: figureOf(samples) });
  };
  const searchBox = (name: string): Locator => page.getByRole('searchbox', { name });
  // What the window loads while idle is not the work that is measured.
  const settle = (): Promise<void> => sleep(3000);

  await page.getByRole('button', { name: /No problems|\d (error|warning)/ }).waitFor({ timeout: 120_000 });
  await settle();
  const [tree, dialog] = [page.getByRole('tree'), page.getByRole('dialog')];
  await measure('Ctrl+K: opening, or the slowest key', async () => {
    const opening = await slowestKey(page, ['ControlOrMeta+k']);
    const typing = await timeSearch(dialog.getByRole('combobox'), 'field_24999', dialog, 'CmdWork5000');
    await page.keyboard.press('Escape');
    return Math.max(opening, typing);
  });
  await measure('Catalog filter: the slowest key', () =>
    timeSearch(searchBox('Filter tools'), 'work4999', tree, 'Tool 500'),
  );
  await measure('Scrolling the catalog: the longest block', () => timeScroll(browser, tree, 'Goods'));

  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Access' }).click();
  const matrix = page.getByRole('treegrid');
  await matrix.waitFor();
  await settle();
  await measure('Matrix filter by command: the slowest key', () =>
    timeSearch(searchBox('Find a tool or command'), 'work4999', matrix, 'Tool 500'),
  );
  await measure('Matrix filter by person: the slowest key', () =>
    timeSearch(searchBox('Find a person or group'), 'sample299', matrix, 'Sample employee 299'),
  );
  await measure('Scrolling the matrix: the longest block', () => timeScroll(browser, matrix, 'CmdRename'));
  return figures;
}
