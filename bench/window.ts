import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Locator, type Page } from '@playwright/test';
import getPort from 'get-port';
import type { TestStore } from '../electron/testing/testStore.ts';
import { browserOptions } from '../scripts/browser.ts';
import { GOODS_ROWS, generateStore } from './data.ts';
import { type Comparison, compare, counted, inTurn } from './measure.ts';
import { dbhubOn } from './peers/dbhub.ts';
import { type Started, start, toolroom, untilListening } from './processes.ts';

/** Runs in the page: from a click until `text` is painted. */
const TIME_CLICK = `async (button, text) => {
  const frame = () => new Promise(requestAnimationFrame);
  const started = performance.now();
  button.click();
  while (!document.body.textContent.includes(text)) {
    if (performance.now() - started > 120000) throw new Error(text + ' never showed');
    await frame();
  }
  await frame();
  return performance.now() - started;
}`;

function timeClick(button: Locator, text: string): Promise<number> {
  return button.evaluate(new Function(`return ${TIME_CLICK}`)(), text);
}

type Opened = { page: Page; ms: number; [Symbol.asyncDispose](): Promise<void> };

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
async function openToolroom(browser: Browser, shop: TestStore): Promise<Opened> {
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

export async function launchAgainstPeer(_shop: TestStore, seed: number): Promise<Comparison[]> {
  await using browser = await chromium.launch(browserOptions());
  // What DBHub's 500 tools amount to: one statement with one parameter each.
  await using shop = await generateStore(seed, { tools: 500, commands: 500, fields: 500, people: 10, goods: 100 });
  const samples = await inTurn(
    9,
    1,
    [() => openToolroom(browser, shop), () => openDbhub(browser, shop, '/')].map((open) => async () => {
      await using opened = await open();
      return opened.ms;
    }),
  );
  return [compare('Launching the window, until it shows 500 tools', 'DBHub', samples)];
}

export async function gridAgainstPeer(shop: TestStore): Promise<Comparison[]> {
  await using browser = await chromium.launch(browserOptions());
  await using ours = await openToolroom(browser, shop);
  await using theirs = await openDbhub(browser, shop, '/source/shop/tool/goods_all');
  await showCommand(ours.page, 'CmdAll');
  const toRows =
    ({ page }: Opened, button: RegExp) =>
    async (): Promise<number> => {
      await page.bringToFront();
      await page.reload();
      await sleep(1500);
      return timeClick(page.getByRole('button', { name: button }).first(), 'SAMPLE-5');
    };
  const samples = await inTurn(5, 1, [toRows(ours, /^Rehearse/), toRows(theirs, /^Run\b/)]);
  return [compare(`${counted(GOODS_ROWS)} rows in the grid`, 'DBHub', samples)];
}
