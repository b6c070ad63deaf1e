import { type Cell, plainDigits } from '../formats/sheet.ts';

/**
 * A cell as a number or a date. A text may be read in two `ways`, such as with either decimal mark. It has a value
 * for each way that fits it, and the other cells of its column choose between two that differ.
 */
export type Reading = { ways: [first: string | undefined, second: string | undefined]; unit?: string };

const UNITS = Object.entries({
  UAH: 'грн|гривен|гривень|₴|uah',
  RUB: 'руб|р|₽|rub|rur',
  USD: '\\$|usd|у\\.е|дол|долл',
  EUR: '€|eur|евро|євро',
  GBP: '£|gbp',
  PLN: 'zł|pln',
  KZT: '₸|тг|kzt',
  pieces: 'шт|pcs',
}).map(([unit, spellings]) => [unit, new RegExp(`^(${spellings})\\.?$`, 'i')] as const);

function unitOf(mark: string): string | undefined {
  return UNITS.find(([, spelling]) => spelling.test(mark))?.[0];
}

/** The currency of a header such as "Цена, грн/шт", if it names just one. */
export function currencyIn(header: string): string | undefined {
  const named = new Set(header.split(/[\s,()/[\]]+/).map(unitOf));
  const currencies = [...named].filter((unit) => unit && unit !== 'pieces');
  return currencies.length === 1 ? currencies[0] : undefined;
}

const AMOUNT = /^([-+−]?)([^\d\s,.+−-]*\.??)\s*([-+−]?)([.,]?\d(?:[\d.,'’\s]*\d)?)\s*(\D*)$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:,(\d+))?$/;
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:\.(\d+))?$/;
const LONGEST_VALUE = 60;

function decimalOf(digits: string, pattern: RegExp, sign: string): string | undefined {
  const [, whole, fraction = ''] = pattern.exec(digits) ?? [];
  if (whole === undefined) return undefined;
  const plain = `${whole.replace(/\D/g, '').replace(/^0+/, '') || '0'}.${fraction}`.replace(/\.?0*$/, '');
  return plain === '0' ? plain : sign + plain;
}

/** The two ways are a decimal comma and a decimal point. The value has no zeros at its ends that mean nothing. */
export function readNumber(cell: Cell): Reading | undefined {
  if (typeof cell !== 'string') {
    const value = 'number' in cell ? plainDigits(cell.number) : undefined;
    return value === undefined ? undefined : { ways: [value, value] };
  }
  const [, first = '', before = '', second = '', digits, after = ''] =
    (cell.length <= LONGEST_VALUE && AMOUNT.exec(cell)) || [];
  const mark = before + after;
  const unit = mark === '' ? undefined : unitOf(mark);
  if (digits === undefined || (mark !== '' && !unit) || (first && second)) return undefined;
  const sign = /[-−]/.test(first + second) ? '-' : '';
  const spaced = digits.replace(/['’]|[^\S\r\n]/g, ' ');
  const ways: Reading['ways'] = [decimalOf(spaced, WITH_COMMA, sign), decimalOf(spaced, WITH_POINT, sign)];
  return (ways[0] ?? ways[1]) ? { ways, unit } : undefined;
}

const DATE = /^(\d{1,4})([./-])(\d\d?)\2(\d{1,4})(?:[ T]+([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/;

function dayOf(year: string, month: string, day: string): string | undefined {
  // As in Excel, a year of two digits lies between 1930 and 2029.
  const century = year.length === 2 ? (Number(year) < 30 ? '20' : '19') : '';
  const text = `${century}${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === Number(day) ? text : undefined;
}

/** The two ways are the day first and the month first. With points, the day is always first. */
export function readDate(cell: Cell): Reading | undefined {
  if (typeof cell !== 'string') return 'date' in cell ? { ways: [cell.date, cell.date] } : undefined;
  const [, one, mark, two = '', three = '', hours = '0', minutes = '00', seconds = '00'] = DATE.exec(cell) ?? [];
  if (one === undefined) return undefined;
  const time = ` ${hours.padStart(2, '0')}:${minutes}:${seconds}`.replace(' 00:00:00', '');
  const first = one.length === 4 ? dayOf(one, two, three) : dayOf(three, two, one);
  const second = one.length === 4 || mark === '.' ? first : dayOf(three, one, two);
  return (first ?? second) ? { ways: [first && first + time, second && second + time] } : undefined;
}
