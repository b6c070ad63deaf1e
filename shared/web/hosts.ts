/** One line of the owner's list. `unit` is a tool's address, and `host` is HOST or HOST:PORT as `hostFrom` spells it. */
export type AllowedHost = { unit: string; host: string; maySend: boolean };

/** Toolroom serves the demo's sample files under this name, on loopback. No real host can have it. */
export const SAMPLE_HOST = 'samples.toolroom.invalid';

const HOST = /^(\[[\da-f:.]+\]|[^\s/\\:@?#*[\]]+)(?::(\d{1,5}))?$/i;
const NAME = /^(\[[\da-f:]+\]|[\w-]+(\.[\w-]+)*)$/;
const LONGEST_NAME = 253;

function nameOf({ hostname }: URL): string {
  return hostname.replace(/\.$/, '');
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

/** The line that would allow this address. */
export function hostOf(url: URL): string {
  return url.port ? `${nameOf(url)}:${url.port}` : nameOf(url);
}

/** What a person typed, in the one spelling that the list keeps. Undefined if it is no HOST or HOST:PORT. */
export function hostFrom(text: string): string | undefined {
  const [, given, port] = HOST.exec(text.trim()) ?? [];
  if (!given || !URL.canParse(`http://${given}`)) return undefined;
  const name = nameOf(new URL(`http://${given}`));
  if (!NAME.test(name) || name.length > LONGEST_NAME) return undefined;
  if (port === undefined) return name;
  return Number(port) >= 1 && Number(port) <= 65_535 ? `${name}:${Number(port)}` : undefined;
}

/** The lines that allow an address. One without a port allows the usual ports of HTTP and HTTPS. */
export function linesFor<Line extends { host: string }>(lines: readonly Line[], url: URL): Line[] {
  return lines.filter(({ host }) => host === hostOf(url) || host === `${nameOf(url)}:${portOf(url)}`);
}

/** Whether a list allows a host that code names, by HTTP or by HTTPS. */
export function isListed(lines: readonly { host: string }[], host: string): boolean {
  return ['https', 'http'].some((scheme) => linesFor(lines, new URL(`${scheme}://${host}`)).length > 0);
}
