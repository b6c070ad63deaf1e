// A shop's visitors, in a process of their own. Each line on stdin is answered with their longest waits since the last.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import mysql from 'mysql2/promise';
import { driverOptions } from '../electron/core/database/database.ts';

const PAUSE_MS = 10;

/** Sends a statement again and again. Gives the way to take its longest wait, once the one under way has ended. */
async function repeat(statement: string): Promise<() => Promise<number>> {
  const connection = await mysql.createConnection(driverOptions(JSON.parse(process.env.SHOP_DATABASE ?? '')));
  let longest = 0;
  const send = async (): Promise<void> => {
    const started = performance.now();
    await connection.query(statement);
    longest = Math.max(longest, performance.now() - started);
  };
  let sending = send();
  void (async () => {
    for (; ; sending = send()) await sending.then(() => sleep(PAUSE_MS));
  })();
  return async () => {
    await sending;
    const taken = longest;
    longest = 0;
    return taken;
  };
}

const page = await repeat('SELECT name, price, how FROM ms_store WHERE id = 1');
const order = await repeat('UPDATE ms_store SET how = IF(how > 0, how - 1, 1000) WHERE id = 1');
for await (const _ of createInterface({ input: process.stdin }))
  console.log(JSON.stringify({ page: await page(), order: await order() }));
process.exit();
