import { mapValues } from 'es-toolkit';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { archiveLimits } from '../../../shared/archive/archive.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { textsOf, withFiles, zipOf } from '../../testing/archives.ts';
import { readArchive } from './readArchive.ts';

const tool = { name: 'Ящики', descr: 'Two\nlines.', unit: 'acme_agent_bin.php' };
const index = { melbis: { format: 1, domain: 'a.example' }, tree: [{ name: 'Stock', children: [tool] }] };
const commands = [{ name: 'CmdAdd', descr: '', params: [{ name: 'size', type: 'int', required: '1', default: 1 }] }];
const clean = withFiles(zipOf({ 'index.json': JSON.stringify(index) }), {
  'tools/acme_agent_bin.json': JSON.stringify({ ...tool, commands }),
  'units/acme_agent_bin.php': '<?php\n// Ящики\n',
  'units/acme_inc_db.php': '<?php\r\n// Windows\r\n',
});
const texts = textsOf(clean);
const listed: { name: string; md5: string }[] = JSON.parse(texts['index.json'] as string).files;

const rezip = (change: (path: string, text: string) => [string, string], extra = {}) =>
  zipOf({ ...extra, ...Object.fromEntries(Object.entries(texts).map(([path, text]) => change(path, text))) });
const withIndex = (values: object) =>
  zipOf({ ...texts, 'index.json': JSON.stringify({ ...index, files: listed, ...values }) });

/** Rewrites a number in the first entry of the zip's directory. */
function patched(archive: Uint8Array, offset: number, value: number) {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02', 0, 'latin1') + offset);
  return bytes;
}

test('values that PHP wrote loosely are read', async () => {
  const { registry } = await readArchive(clean);
  expect(registry.nodes).toMatchObject([{ name: 'Stock', folder: true }, tool]);
  expect(registry.fields).toMatchObject([{ name: 'size', required: true, default: '1', descr: '' }]);
});

test.each(
  Object.entries({
    'a wrapping folder from a Mac': rezip((path, text) => [`Мой архив/tools 2/${path}`, text], {
      '__MACOSX/Мой архив/tools 2/._index.json': 'x',
      'Мой архив/tools 2/units/.DS_Store': 'x',
      'Мой архив/': '',
    }),
    'a wrapping folder called units': rezip((path, text) => [`units/${path}`, text]),
    backslashes: rezip((path, text) => [`.\\${path.replace('/', '\\')}`, text]),
    'upper-case names': rezip((path, text) => [path.toUpperCase(), text]),
    'a BOM and CRLF': rezip((path, text) => [path, `\uFEFF${text.replace(/\r?\n/g, '\r\n')}`]),
    'LF and a last empty line': rezip((path, text) => [path, `${text.replaceAll('\r', '')}\n`]),
    'files as a map': withIndex({ files: Object.fromEntries(listed.map(({ name, md5 }) => [name, { md5 }])) }),
  }),
)('%s reads the same', async (_, archive) => {
  expect(await readArchive(archive)).toEqual(await readArchive(clean));
});

test('a module that the index does not list is ignored, and named', async () => {
  const { units, warnings } = await readArchive(zipOf({ ...texts, 'units/extra.php': '<?php' }));
  expect(units.has('extra.php')).toBe(false);
  expect(warnings).toEqual([{ code: 'unlisted', subject: 'units/extra.php' }]);
});

test.each([0, 6] as const)(
  'with any one byte damaged, a zip of level %i is refused or reads the same',
  async (level) => {
    const whole = zipSync(
      mapValues(texts, (text) => Buffer.from(text)),
      { level },
    );
    const expected = await readArchive(whole);
    for (const at of whole.keys()) {
      const read = await readArchive(whole.with(at, (whole[at] as number) ^ (1 << (at % 8)))).catch((error) => error);
      if (!(read instanceof Refusal)) expect(read, `byte ${at}`).toEqual(expected);
    }
  },
);

const deepTree = `${'[{"name":"a","children":'.repeat(5000)}[]${'}]'.repeat(5000)}`;
const many = Object.fromEntries(Array.from({ length: archiveLimits.entries + 1 }, (_, at) => [at, new Uint8Array()]));

test.each<[string, () => Uint8Array]>([
  ['not a zip file', () => new Uint8Array()],
  ['only a part of one', () => clean.slice(0, -40)],
  ['it has no index.json', () => zipOf({ 'photo.jpg': '' })],
  ['several exports', () => zipOf({ 'a/index.json': '', 'b/index.json': '' })],
  ['index.json is not whole json', () => zipOf({ 'index.json': '{"tree": [' })],
  ['only format 1', () => withIndex({ melbis: { format: 2 } })],
  ['md5 sum of units/acme_inc_db.php', () => zipOf({ ...texts, 'units/acme_inc_db.php': '<?php exit;' })],
  ['units/b.php is listed in its index but', () => withIndex({ files: [{ name: 'units/b.php', md5: '' }] })],
  ['without listing tools/acme_agent_bin.json', () => withIndex({ files: [] })],
  ['[units/../../x.php] climbs out', () => zipOf({ ...texts, 'units/../../x.php': '' })],
  ['[C:\\x.php] climbs out', () => zipOf({ ...texts, 'C:\\x.php': '' })],
  ['[/x.php] climbs out', () => withIndex({ files: [{ name: '/x.php', md5: '' }] })],
  ['plain file name', () => withIndex({ tree: [{ name: 'x', unit: '../index.php' }] })],
  ['holds index.json twice', () => zipOf({ ...texts, './index.json': '' })],
  ['levels deep', () => zipOf({ 'index.json': `{"melbis":{"format":1},"files":[],"tree":${deepTree}}` })],
  ['has a password', () => patched(zipOf({ 'index.json': '{}' }), 8, 0x80001)],
  ['unpacks to more than 256 MB', () => patched(clean, 24, archiveLimits.unpackedBytes + 1)],
  ['index.json, which is over 16 MB', () => zipOf({ 'index.json': ' '.repeat(archiveLimits.fileBytes + 1) })],
  ['more than 300000 tools', () => withIndex({ tree: Array(archiveLimits.rows + 1).fill({}) })],
  ['cannot be unpacked', () => patched(zipOf({ 'index.json': ' '.repeat(1 << 20) }), 24, 100)],
  ['is damaged: index.json does not match the checksum', () => patched(zipOf({ 'index.json': '{}' }), 16, 1)],
  ['more than 20000 files', () => zipSync(many, { level: 0 })],
  ['is over 64 MB', () => new Uint8Array(archiveLimits.bytes + 1)],
])('refused: %s', async (cause, make) => {
  await expect(readArchive(make())).rejects.toThrow(cause);
});
