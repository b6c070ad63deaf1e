import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import { MIB } from '../../../../shared/util/limits.ts';

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix, since programs choose their own. Attributes come undecoded. */
export type XmlHandlers = {
  open?(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
};

/** The parser searches an unfinished text again with each chunk. */
const LONGEST_TEXT = 4 * MIB;

function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

export function attribute(attributes: Attributes, name: string): string | undefined {
  const value = attributes[name] ?? Object.entries(attributes).find(([key]) => key.endsWith(`:${name}`))?.[1];
  return value && decodeXML(value);
}

/** Pauses after each chunk, so that the caller can take what was read, or stop. Throws if the XML is not whole. */
export async function* walkXml(
  chunks: AsyncIterable<string> | Iterable<string>,
  { open, close, text }: XmlHandlers,
): AsyncGenerator<void> {
  let sinceTag = 0;
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      sinceTag = 0;
      open?.(localName(name), attributes);
    })
    .on('closeTag', (name) => close?.(localName(name)))
    .on('text', (raw) => text?.(/[&\r]/.test(raw) ? decodeXML(raw.replaceAll('\r\n', '\n')) : raw))
    .on('cdata', (raw) => text?.(raw));
  for await (const chunk of chunks) {
    sinceTag += chunk.length;
    parser.write(chunk);
    if (sinceTag > LONGEST_TEXT) throw new Error('a cell is too long');
    yield;
  }
  parser.end();
}

export async function readXml(chunks: AsyncIterable<string> | Iterable<string>, handlers: XmlHandlers): Promise<void> {
  for await (const _ of walkXml(chunks, handlers));
}
