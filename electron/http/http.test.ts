import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { decodeFrames, encodeFrame, pack, REQUEST_TYPE } from '../../shared/transport/frames.ts';
import { overHttp } from '../../shared/transport/overHttp.ts';
import type { Send } from '../../shared/transport/send.ts';
import { serverAddress } from '../../shared/transport/serverAddress.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { countValues } from './countValues.ts';
import { createHttpApp } from './httpApp.ts';
import { type Listener, listen } from './listen.ts';

let listener: Listener | undefined;
afterEach(() => {
  vi.useRealTimers();
  return listener?.close();
});

const echo: Send = async (_method, value) => ({ ok: true, value });

async function serve(answer: Send) {
  const visits = [];
  const app = createHttpApp({
    hostKind: 'server',
    allowsHost: (host) => host.startsWith('127.0.0.1:'),
    openMethods: { hello: async (input) => input },
    async authenticate(visit) {
      visits.push(visit);
      if (visit.token === 'key') return answer;
      throw new Refusal('signed_out', 'Sign in.');
    },
  });
  listener = await listen(app, { host: '127.0.0.1', port: 0 });
  const url = `http://127.0.0.1:${listener.port}/`;
  const sendWith = (token: string) => overHttp({ url, token, door: 'mcp', client: 'Агент\r\n1' });
  const statusOf = async (headers: Record<string, string>, body: Uint8Array = pack({})) => {
    const usual = { 'Content-Type': REQUEST_TYPE, Authorization: 'Bearer key' };
    const sent = request(`${url}api/write`, { method: 'POST', agent: false, headers: { ...usual, ...headers } });
    const [response] = await once(sent.end(body), 'response');
    return response.resume().statusCode;
  };
  return { url, send: sendWith('key'), sendWith, statusOf, visits };
}

test('bytes, progress and the name of the client cross unchanged', async () => {
  const { send, visits } = await serve(async (method, input, options) => {
    options.onProgress({ done: 1, total: 2 });
    return echo(method, input);
  });
  const onProgress = vi.fn();
  const content = Uint8Array.from({ length: 300_000 }, (_, index) => index % 251);
  const reply = await send('echo', { content, text: 'ї\u0000😀', absent: undefined }, { onProgress });
  expect(Object.keys(reply.value)).toEqual(['content', 'text']);
  expect(Buffer.compare(reply.value.content, content)).toBe(0);
  expect(reply.value.text).toBe('ї\u0000😀');
  expect(onProgress.mock.calls).toEqual([[{ done: 1, total: 2 }]]);
  expect(visits[0]).toMatchObject({ door: 'mcp', client: 'Агент\r\n1', address: '127.0.0.1' });
});

test('frames read the same however the network cuts them', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string({ unit: 'grapheme' })),
    fc.integer({ min: 1, max: 40 }),
    async (texts, size) => {
      const frames = texts.map((value) => ({ reply: { ok: true, value } }));
      const bytes = Buffer.concat(frames.map(encodeFrame));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const read = [];
      for await (const frame of decodeFrames(ReadableStream.from(chunks))) read.push(frame);
      expect(read).toEqual(frames);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test('values are counted without being built', () => {
  const count = (value: unknown): number => {
    if (value instanceof Uint8Array || value instanceof Date || typeof value !== 'object' || value === null) return 1;
    const inner = Array.isArray(value) ? value : Object.entries(value).flat();
    return inner.reduce((sum, item) => sum + count(item), 1);
  };
  const long = fc
    .constantFrom(40, 300, 70_000)
    .chain((length) => fc.constantFrom('x'.repeat(length), new Uint8Array(length).fill(0xc4), Array(length).fill(-1)));
  const values = fc.array(fc.oneof(fc.jsonValue(), fc.integer(), fc.date({ noInvalidDate: true }), long), {
    maxLength: 4,
  });
  const property = fc.property(values, (value) => countValues(Buffer.from(pack(value)), Infinity) === count(value));
  fc.assert(property, { seed: 1 });
});

test.each([10, 1_000_000])('a server that goes silent is noticed within 30 seconds (%i bytes)', async (size) => {
  const silent = createServer();
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  const send = overHttp({ url: `http://127.0.0.1:${silent.address().port}/`, token: 'key', door: 'cli', client: '' });
  const reply = send('tools.run', new Uint8Array(size));
  const [socket] = await once(silent, 'connection');
  await once(socket, 'readable');
  await vi.advanceTimersByTimeAsync(29_000);
  expect((await reply).error).toMatchObject({
    code: 'no_connection',
    message: expect.stringContaining('it was silent'),
  });
  socket.destroy();
  silent.close();
});

test('a caller who leaves cancels the work', async () => {
  const stop = new AbortController();
  const cancelled = vi.fn();
  const { send } = await serve(async (_method, _input, { signal }) => {
    stop.abort();
    await once(signal, 'abort').then(cancelled);
    return { ok: true, value: null };
  });
  expect(await send('slow', {}, { signal: stop.signal })).toMatchObject({ error: { code: 'cancelled' } });
  await vi.waitFor(() => expect(cancelled).toHaveBeenCalled(), 20_000);
});

test('a dropped connection is put into words, and the write is not sent again', async () => {
  const write = vi.fn(async () => {
    await listener.close();
    return { ok: true, value: null };
  });
  const { send } = await serve(write);
  expect((await send('write', {})).error).toMatchObject({
    code: 'no_connection',
    message: expect.stringContaining('check whether it was made'),
  });
  expect(write).toHaveBeenCalledOnce();
  expect((await send('write', {})).error.message).toContain('cannot reach');
});

test('foreign, unsigned, oversized, malformed and repeated requests reach no method', async () => {
  const write = vi.fn(echo);
  const { sendWith, statusOf } = await serve(write);
  expect(await statusOf({ Host: 'other.test' })).toBe(403);
  expect(await statusOf({ Origin: 'http://other.test' })).toBe(403);
  expect(await statusOf({ Origin: 'null' })).toBe(403);
  expect(await statusOf({ 'Content-Type': 'text/plain' })).toBe(400);
  expect(await statusOf({}, Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff))).toBe(400);
  expect(await statusOf({ 'Content-Length': String(2 ** 30) })).toBe(413);
  expect((await sendWith('ключ')('write', {})).error.code).toBe('signed_out');
  expect((await sendWith('')('hello', 'x'.repeat(5000))).error.code).toBe('too_large');
  expect(write).not.toHaveBeenCalled();

  expect(await statusOf({ 'Toolroom-Request': '1' })).toBe(200);
  expect(await statusOf({ 'Toolroom-Request': '1' })).toBe(409);
  expect(write).toHaveBeenCalledOnce();
});

test('an address is settled on one spelling, and plain http stays on this computer', () => {
  expect(serverAddress(' Shop.example.com:8443/tools ')).toBe('https://shop.example.com:8443/tools/');
  expect(serverAddress('localhost:7420')).toBe('http://localhost:7420/');
  expect(serverAddress('http://[::1]:7420/?x#y')).toBe('http://[::1]:7420/');
  expect(() => serverAddress('http://127.0.0.1.example.com')).toThrow('unencrypted');
  expect(() => serverAddress('mysql://root:secret@db/shop')).toThrow("not a server's address");
});
