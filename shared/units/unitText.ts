/** A module's or a manifest's file name: one flat name, so that it cannot leave `units/`. */
export const UNIT_OR_MANIFEST = /^[A-Za-z_]\w{0,199}\.(php|json)$/;

/** The largest file of `units/` that is read or saved. Real modules stay under a tenth of it. */
export const UNIT_BYTES = 2 * 1024 * 1024;

/** How many units one answer describes: few enough that reading it does not hold a window up. */
export const UNITS_AT_ONCE = 25;

export function withPlainLineEnds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** `text` with the line ends that most lines of `original` have. */
export function withLineEndsOf(original: string | null, text: string): string {
  const lines = original?.split('\n').slice(0, -1) ?? [];
  const isWindows = lines.filter((line) => line.endsWith('\r')).length * 2 > lines.length;
  return isWindows ? withPlainLineEnds(text).replaceAll('\n', '\r\n') : withPlainLineEnds(text);
}
