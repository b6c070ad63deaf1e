import { hostFrom } from '../../../../shared/web/hosts.ts';
import { type PhpNode, part, parts } from './syntaxTree.ts';

/** The functions that take an address. */
export const OPENER = /^\\?(curl_\w+|file_get_contents|file|fopen|readfile|copy|simplexml_load_file|getimagesize)$/i;

const ADDRESS = /^https?:\/\/(?:[^/?#\s]*@)?([^/?#\s]+)([/?#]|$)/i;
/** These name XML vocabularies, and nobody fetches them. */
const VOCABULARY = /^(www\.w3\.org|schemas?\..*|purl\.org|base\.google\.com|www\.sitemaps\.org)$/;

/** The host of a text that is an address, or that begins with one. */
export function hostIn(node: PhpNode): string | undefined {
  const isWhole = node.kind === 'string';
  const text = isWhole ? node : node.kind === 'encapsed' && part(parts(node, 'value')[0] ?? node, 'expression');
  const [, given = '', end] = (text && text.kind === 'string' && ADDRESS.exec(String(text.value))) || [];
  // In "https://api.$domain/" the host is not spelled out.
  const host = (isWhole || end) && !given.endsWith('.') ? hostFrom(given) : undefined;
  return host && !VOCABULARY.test(host) ? host : undefined;
}
