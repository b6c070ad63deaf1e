import { currentLanguage } from './defineMessages.ts';

export function formatNumber(value: number): string {
  return value.toLocaleString(currentLanguage());
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', bytes / 1e3] : ['megabyte', bytes / 1e6];
  return size.toLocaleString(currentLanguage(), { style: 'unit', unit, maximumFractionDigits: size < 1 ? 2 : 1 });
}

export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(currentLanguage()).format(items);
}
