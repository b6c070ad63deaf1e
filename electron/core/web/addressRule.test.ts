import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostFrom, hostOf } from '../../../shared/web/hosts.ts';
import { lackingLine } from './addressRule.ts';

const lacking = (hosts: string[], url: string, address?: string) =>
  lackingLine(
    hosts.map((host) => ({ host })),
    new URL(url),
    address,
  );

test.each([
  ['bank.example', 'https://BANK.example./rates', undefined],
  ['bank.example', 'http://bank.example:80/', undefined],
  ['bank.example:443', 'https://bank.example/', undefined],
  ['bank.example:443', 'http://bank.example/', 'bank.example'],
  ['bank.example', 'https://bank.example:8443/', 'bank.example:8443'],
  ['bank.example', 'https://api.bank.example/', 'api.bank.example'],
  ['bank.example', 'https://bank.example@other.example/', 'other.example'],
  ['bank.example', 'https://bank.example.other.example/', 'bank.example.other.example'],
  ['127.0.0.1:81', 'http://127.0.0.1:82/', '127.0.0.1:82'],
])('the line %s and the address %s', (line, url, lacks) => {
  expect(lacking([line], url)).toBe(lacks);
});

test.each([
  '0.0.0.0',
  '10.1.2.3',
  '100.64.0.1',
  '127.0.0.2',
  '169.254.1.1',
  '172.31.0.1',
  '192.168.1.5',
  '255.255.255.255',
  '::',
  '::1',
  '::ffff:10.0.0.1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
  'fd00::1',
  'fe80::1%eth0',
])('a name that leads to %s needs that address listed too', (address) => {
  const line = lacking(['erp.example:81'], 'http://erp.example:81/', address) ?? '';
  expect(hostFrom(line)).toMatch(/[\d\]]:81$/);
  expect(lacking(['erp.example:81', hostFrom(line) ?? ''], 'http://erp.example:81/', address)).toBeUndefined();
  expect(lacking([line], 'http://erp.example:81/', address)).toBe('erp.example:81');
});

test('a public address needs only its name, and localhost stands for loopback alone', () => {
  for (const address of ['203.0.113.7', '172.32.0.1', '2001:db8::1'])
    expect(lacking(['bank.example'], 'https://bank.example/', address)).toBeUndefined();
  expect(lacking(['localhost'], 'http://localhost/', '::1')).toBeUndefined();
  expect(lacking(['localhost'], 'http://localhost/', '10.0.0.1')).toBe('10.0.0.1');
});

test('a typed host has one spelling, and anything more than a host is refused', () => {
  expect([' API.Example.com. ', 'пошта.example:0443', '[0::1]:80', '0x7f.1'].map(hostFrom)).toEqual([
    'api.example.com',
    'xn--80a1acn3a.example:443',
    '[::1]:80',
    '127.0.0.1',
  ]);
  for (const text of [
    '',
    '*',
    '*.example.com',
    'https://a.example',
    'a.example/x',
    'me@a.example',
    'a:0',
    'a:70000',
    'a,b',
  ])
    expect(hostFrom(text), text).toBeUndefined();
});

test('the line that a refusal names is the one that allows the address', () => {
  fc.assert(
    fc.property(fc.webUrl({ authoritySettings: { withPort: true, withIPv4: true, withIPv6: true } }), (url) => {
      fc.pre(URL.canParse(url) && new URL(url).port !== '0');
      expect(lacking([], url)).toBe(hostOf(new URL(url)));
      expect(lacking([hostFrom(lacking([], url) ?? '') ?? ''], url)).toBeUndefined();
    }),
    { seed: 1 },
  );
});
