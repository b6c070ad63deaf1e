import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Locator, type Page } from '@playwright/test';
import getPort from 'get-port';
import { scratchFolder, type TestStore } from '../electron/testing/testStore.ts';
import { browserOptions } from '../scripts/browser.ts';
import { generateStore } from './data.ts';
import { type Comparison, compare, inTurn } from './measure.ts';
import { dbhubOn } from './peers/dbhub.ts';
import { type Started, start, toolroom, untilListening } from './processes.ts';

/** Runs in the page: from a click until `text` is painted, and the longest task that held the page meanwhile. */
const TIME_CLICK = `async (button, text) => {
  let longest = 0;
  const tasks = new PerformanceObserver((list) => list.getEntries().forEach((task) => { longest = Math.max(longest, task.duration); }));
  tasks.observe({ type: 'longtask' });
  const frame = () => new Promise(requestAnimationFrame);
  const started = performance.now();
  button.click();
  while (!document.body.textContent.includes(text)) {
    if (performance.now() - started > 30000) throw new Error(text + ' never showed');
    await frame();
  }
  await frame();
  const ms = performance.now() - started;
  await new Promise((resolve) => setTimeout(resolve, 300));
  tasks.disconnect();
  return { ms, longest };
}`;

export type Click = { ms: number; longest: number };

export function timeClick(button: Locator, text: string): Promise<Click> {
  return button.evaluate(new Function(`return ${TIME_CLICK}`)(), text);
}

export type Opened = { page: Page; ms: number; [Symbol.asyncDispose](): Promise<void> };

/** From starting the program to seeing `text`, in a browser that is running already but has an empty cache. */
async function launch(browser: Browser, begin: () => Promise<[Started, string]>, text: string): Promise<Opened> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await sleep(300);
  const started = performance.now();
  const [program, url] = await begin();
  try {
    await page.goto(url, { waitUntil: 'commit' });
    await page.waitForFunction(
      new Function('text', 'return document.body?.textContent.includes(text)') as (text: string) => boolean,
      text,
    );
  } catch (error) {
    await program[Symbol.asyncDispose]();
    throw error;
  }
  return {
    page,
    ms: performance.now() - started,
    async [Symbol.asyncDispose]() {
      await page.close();
      await program[Symbol.asyncDispose]();
    },
  };
}

let lastOpened: TestStore | undefined;

/** Starts Toolroom as people do, on the store that was open when it last quit. */
export async function openToolroom(browser: Browser, shop: TestStore): Promise<Opened> {
  if (lastOpened !== shop) {
    await using first = start(toolroom('open', '--store', shop.folder));
    await first.nextLine();
    lastOpened = shop;
  }
  const begin = async (): Promise<[Started, string]> => {
    const program = start(toolroom('open'));
    return [program, await program.nextLine()];
  };
  return launch(browser, begin, 'Tool 10');
}

/** The floor: the window with no store to open. */
function openStartScreen(browser: Browser, home: string): Promise<Opened> {
  const begin = async (): Promise<[Started, string]> => {
    const program = start({ ...toolroom('open'), env: { TOOLROOM_HOME: home } });
    return [program, await program.nextLine()];
  };
  return launch(browser, begin, 'Open the demo store');
}

async function openDbhub(browser: Browser, shop: TestStore, path: string): Promise<Opened> {
  const [dbhub, port] = [await dbhubOn(shop, 500), await getPort({ host: '127.0.0.1' })];
  const begin = async (): Promise<[Started, string]> => {
    const program = start(dbhub.http(port));
    await untilListening(port);
    return [program, `http://127.0.0.1:${port}${path}`];
  };
  return launch(browser, begin, 'tool_10');
}

async function showCommand(page: Page, command: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(command);
  await page.getByRole('option', { name: command }).first().click();
}

export async function launchAgainstPeer(shop: TestStore, seed: number): Promise<Comparison[]> {
  await using browser = await chromium.launch(browserOptions());
  // What DBHub's 500 tools amount to: one statement with one parameter each.
  await using alike = await generateStore(seed, { tools: 500, commands: 500, fields: 500, people: 10, goods: 100 });
  const emptyHome = await scratchFolder('home');
  const launches = (store: TestStore): Promise<number[][]> =>
    inTurn(
      9,
      1,
      [
        () => openToolroom(browser, store),
        () => openDbhub(browser, store, '/'),
        () => openStartScreen(browser, emptyHome),
      ].map((open) => async () => {
        await using opened = await open();
        return opened.ms;
      }),
    );
  return [
    compare('Launch to 500 tools usable', 'DBHub', 0.5, await launches(alike)),
    compare('The same, with 5,000 commands and 25,000 fields in Toolroom', 'DBHub', null, await launches(shop)),
  ];
}

export async function gridAgainstPeer(shop: TestStore): Promise<Comparison[]> {
  await using browser = await chromium.launch(browserOptions());
  await using ours = await openToolroom(browser, shop);
  await using theirs = await openDbhub(browser, shop, '/source/shop/tool/goods_all');
  await showCommand(ours.page, 'CmdAll');
  const toRows =
    ({ page }: Opened, button: RegExp) =>
    async (): Promise<Click> => {
      await page.bringToFront();
      await page.reload();
      await sleep(1500);
      return timeClick(page.getByRole('button', { name: button }).first(), 'SAMPLE-5');
    };
  const clicks = await inTurn(7, 1, [toRows(ours, /^Rehearse/), toRows(theirs, /^Run\b/)]);
  const column = (key: keyof Click): number[][] => clicks.map((side) => side.map((click) => click[key]));
  return [
    compare('100,000 rows: click to rows in the grid', 'DBHub', 0.33, column('ms')),
    compare('Longest block meanwhile (0: none over 50 ms)', 'DBHub', null, column('longest')),
  ];
}
