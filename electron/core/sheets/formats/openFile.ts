import { isUtf8 } from 'node:buffer';
import { say } from '../../../../shared/sheets/wordings.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { readCsv } from './csv.ts';
import { readFeed } from './feed.ts';
import { readOds } from './ods.ts';
import type { Sheet } from './sheet.ts';
import { readXls } from './xls.ts';
import { readXlsx } from './xlsx.ts';
import { openZip } from './zip.ts';

const START_BYTES = 4096;

/** A CSV does not name its encoding, and Excel saves it in the one of the computer's language. */
function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, START_BYTES);
  if (start.startsWith('\xFF\xFE')) return 'utf-16le';
  if (start.startsWith('\xFE\xFF')) return 'utf-16be';
  if (start.split('\0').length > 3) return start.indexOf('\0') % 2 === 1 ? 'utf-16le' : 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  const declared = /^\s*<\?xml[^>]+encoding=["']([\w-]+)/.exec(start)?.[1];
  if (declared) return declared;
  const whole = bytes.toString('latin1');
  // Two Cyrillic letters in UTF-8, or its mark: the file is damaged, and no other encoding would read it rightly.
  if (/^\xEF\xBB\xBF|(?:[\xD0\xD1][\x80-\xBF]){3}/.test(whole)) return 'utf-8';
  // Cyrillic letters come in runs, and accented Latin ones stand among plain ones.
  return /[\xC0-\xFF]{3}/.test(whole) || !/[a-z][\xC0-\xFF]|[\xC0-\xFF][a-z]/i.test(whole)
    ? 'windows-1251'
    : 'windows-1252';
}

async function readText(bytes: Buffer): Promise<Sheet[] | undefined> {
  const encoding = encodingOf(bytes);
  const start = new TextDecoder(encoding).decode(bytes.subarray(0, START_BYTES)).trimStart();
  if (/^(%PDF|[[{]\s*["{])|(?!\s)\p{Cc}./u.test(start.slice(0, 200))) return undefined;
  // Old programs end a file with a control character.
  const text = new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/(?!\s)\p{Cc}$/u, '');
  if (!/^(<[?!a-z]|MIME-Version)/i.test(start)) return [readCsv(text)];
  if (/<(yml_catalog|offers|shop|price)[\s>]/.test(start)) return [await readFeed(text.trimStart())];
  throw new Refusal('invalid', say.isMarkup);
}

async function readZip(bytes: Buffer): Promise<Sheet[] | undefined> {
  const zip = await openZip(bytes);
  if (zip.has('_rels/.rels')) return readXlsx(zip);
  return zip.has('content.xml') ? readOds(zip) : undefined;
}

/** A file's kind is told by its content, since its name often lies. */
export async function openFile(bytes: Buffer): Promise<Sheet[]> {
  const magic = bytes.toString('hex', 0, 4);
  const read = magic === '504b0304' ? readZip : magic === 'd0cf11e0' ? readXls : readText;
  const sheets = await read(bytes);
  if (!sheets) throw new Refusal('invalid', say.notATable);
  return sheets;
}
