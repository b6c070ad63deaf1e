import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasSecrets, maskJson, maskRow, maskSecrets } from './secrets.ts';

test.each([
  ['{"login": "dana", "password": "hunter2"}', '{"login":"dana","password":"•••"}'],
  ['{"a":[{"apiKey":{"x":[1,"]"]},"b":10.50}]}', '{"a":[{"apiKey":"•••","b":10.50}]}'],
  ['{"\\u0070ass_code":12345,"newPass":"x"}', '{"\\u0070ass_code":"•••","newPass":"•••"}'],
  ['{"passcode":1,"newpass":"x"}', '{"passcode":"•••","newpass":"•••"}'],
  ['{"value_txt":"hunter2","key_name":"SMTP_PASSWORD"}', '{"value_txt":"•••","key_name":"SMTP_PASSWORD"}'],
  ['{"id":[7],"value_txt":"hunter2"}', '{"id":[7],"value_txt":"•••"}'],
  ['{"feed":"ftp:\\/\\/dana:hunter2@a.example/x"}', '{"feed":"ftp://dana:•••@a.example/x"}'],
  ['{"feed":"https://a.example/?page=2&api_key=S3&x=1"}', '{"feed":"https://a.example/?page=2&api_key=•••&x=1"}'],
  ['{"note":"Use password=S3 there"}', '{"note":"Use password=••• there"}'],
  ['{"note":"Пароль: S3"}', '{"note":"Пароль: •••"}'],
  ['{"head":"Authorization: Bearer S3"}', '{"head":"Authorization: Bearer •••"}'],
  ['{"text":"{\\"password\\": \\"S 3\\", \\"a\\": 1}"}', '{"text":"{\\"password\\": \\"•••\\", \\"a\\": 1}"}'],
  ['{"token":"cut in the midd', '{"token":"•••"'],
  ['{"note":"{\\"token\\":\\"cut in the midd', '{"note":"{\\"token\\":\\"•••\\""'],
])('%s is kept as %s', (params, masked) => {
  expect(maskJson(params)).toBe(masked);
});

test.each([
  '{"kind_key":"kBase","shipping":1,"password":null}',
  '{"compass":1,"bypass":true,"passport":"AB 1","spin":2}',
  '{"descr":"The secret: good beans. <a href=\\"https://a.example/?page=2\\">More</a>"}',
  '{"id":7,"key_name":"kRed","value_txt":"Red"}',
])('%s holds no secret', (params) => {
  expect([hasSecrets(params), maskJson(params)]).toEqual([false, params]);
});

test('a refusal that quotes a secret loses it', () => {
  const { reason } = maskSecrets('{"pin":"12x4"}', 'The [pin] takes a whole number, and [12x4] is not one');
  expect(reason).toBe('The [pin] takes a whole number, and [•••] is not one');
});

test("a setting's row hides its value when its name is that of a secret", () => {
  expect(maskRow({ id: '7', value_txt: 'S3' }, 'SMTP_PASSWORD')).toEqual({ id: '7', value_txt: '•••' });
  const row = { code: 'SHOP_NAME', value_txt: 'Tea', pass_code: null };
  expect(maskRow(row)).toEqual(row);
});

test('any value under a secret name goes, and its neighbours stay', () => {
  const property = fc.property(fc.jsonValue(), fc.array(fc.integer()), (secret, ids) => {
    const masked = maskJson(JSON.stringify({ rows: [{ password: [secret], ids }] }, null, 2));
    expect(JSON.parse(masked)).toEqual({ rows: [{ password: '•••', ids }] });
  });
  fc.assert(property, { seed: 4 });
});

test('a secret goes from JSON inside a text, however deep', () => {
  const property = fc.property(fc.string(), fc.integer({ min: 1, max: 2 }), (start, depth) => {
    let json = JSON.stringify({ password: `${start}hunter2` });
    for (let level = 0; level < depth; level++) json = JSON.stringify({ text: json });
    expect(maskJson(json)).not.toContain('hunter2');
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
