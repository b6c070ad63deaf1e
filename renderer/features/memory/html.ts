/** All that the visual editor keeps. */
export const PLAIN_TAGS = ['p', 'br', 'ul', 'ol', 'li', 'b', 'strong', 'i', 'em', 'code'];

const PLAIN_TAG = new RegExp(`</?(${PLAIN_TAGS.join('|')}) ?/?>`, 'gi');

/** The visual editor shows all of it, and would lose none: no other markup, and no lines that only line ends make. */
export function isPlainHtml(body: string): boolean {
  const text = body.replace(PLAIN_TAG, '');
  return !/<[a-z!?/]/i.test(text) && (text !== body || !body.trim().includes('\n'));
}

/** The editor's output in the spelling that agents are told to use, which is also the shorter one. */
export function toStoredHtml(html: string): string {
  return html.replace(/<(\/?)strong>/g, '<$1b>').replace(/<li><p>((?:(?!<\/p>).)*)<\/p><\/li>/gs, '<li>$1</li>');
}
