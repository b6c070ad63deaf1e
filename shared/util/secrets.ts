// The one rule for what is hidden wherever a call is kept: the journal, Recent, saved calls and held requests.

/** Stands in for a password-like value. */
export const MASK = '•••';

const SECRET_NAME =
  /passw|pass(?:phrase|code|key|hash)|(?<!by|com|sur|over)pass(?![a-z])|pwd|secret|token|credential|authorization|cvv|парол|(?<![a-z])pin(?:code)?(?![a-z])|(?:api|private|access|auth)[_-]?key|card[_-]?n[ou]/i;

// JSON may be cut short or not be JSON at all, so it is read as tokens rather than parsed.
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}[\],:]|[^"{}[\],:\s]+/gs;
const PASSWORD_IN_URL = /(:\/\/[^\s:/@"]{1,100}:)([^\s@"]{1,200})(?=@)/g;
/** The start of `name=value`, `"name": value` or `name: value`. */
const PAIR_START =
  /(?<![\p{L}\p{N}_-])([\p{L}\p{N}_-]{1,64})(\\*["'])?[ \t]{0,9}(=>?|:)[ \t]{0,9}(?:(?:Bearer|Basic) )?/gu;
const PAIR_VALUE = /(\\*["'])(.*?)(?:(?<!\\)\1|$)|[^\s&]+/sy;
/** In prose a colon follows many a word, such as "The secret: …". */
const SECRET_BEFORE_COLON = /passw|парол|authorization|key|_/i;
const SETTING_NAME = /^[\w.-]{1,64}$/;
const SETTING_VALUE = /^value(?:_txt)?$/i;
/** The engine's refusals quote only this much of a value. */
const QUOTED_CHARACTERS = 60;

/** Whether a field of this name is likely to hold a password or its kin. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1_$2'));
}

/** Settings travel as a pair, such as {"name": "SMTP_PASSWORD", "value": "…"}. */
function namesSecretSetting(value: string): boolean {
  return SETTING_NAME.test(value) && isSecretName(value);
}

/** Hides the secrets inside a text: in an address, a query, a header or JSON. Adds each to `found`. */
function maskText(text: string, found: string[] = []): string {
  let [masked, done] = ['', 0];
  for (const { 0: start, 1: name = '', 2: quote, 3: sign, index } of text.matchAll(PAIR_START)) {
    if (index < done || !isSecretName(name) || (sign === ':' && !quote && !SECRET_BEFORE_COLON.test(name))) continue;
    PAIR_VALUE.lastIndex = index + start.length;
    const [value, mark = '', quoted] = PAIR_VALUE.exec(text) ?? [];
    if (value === undefined || quoted === '') continue;
    found.push(quoted ?? value);
    masked += text.slice(done, index + start.length) + mark + MASK + mark;
    done = PAIR_VALUE.lastIndex;
  }
  return (masked + text.slice(done)).replace(PASSWORD_IN_URL, (_match, start: string, password: string) => {
    found.push(password);
    return start + MASK;
  });
}

/** The secrets inside a text, such as the password of an address. */
export function secretsInText(text: string): string[] {
  const found: string[] = [];
  if (/[=:]/.test(text)) maskText(text, found);
  return found;
}

function textOf(token = ''): string {
  if (!token.includes('\\')) return token.replaceAll('"', '');
  try {
    return String(JSON.parse(token));
  } catch {
    return token.replace(/^"/, '').replace(/\\(.)/g, '$1');
  }
}

/** Which keys of this JSON have their values hidden. */
function secretKeysOf(tokens: readonly string[]): (key: string) => boolean {
  const keys = new Set(tokens.filter((_token, at) => tokens[at + 1] === ':').map((token) => textOf(token)));
  const namesSecret = tokens.some((token, at) => tokens[at + 1] !== ':' && namesSecretSetting(textOf(token)));
  // A setting that is changed by its id does not say which one it is.
  const isUnnamed = keys.has('id') && !['key_name', 'code', 'field'].some((key) => keys.has(key));
  const hidden = new Set(
    [...keys].filter(
      (key) => isSecretName(key) || (namesSecret && /value/i.test(key)) || (isUnnamed && SETTING_VALUE.test(key)),
    ),
  );
  return (key) => hidden.has(key);
}

/** Hides each password-like value of JSON text, whatever its shape, and drops the layout. Adds each to `found`. */
export function maskJson(json: string, found: string[] = []): string {
  const tokens = json.match(TOKEN) ?? [];
  const isSecretKey = secretKeysOf(tokens);
  let masked = '';
  let hiddenDepth: number | undefined;
  tokens.forEach((token, at) => {
    if (hiddenDepth === 0 && /^[,}\]]$/.test(token)) hiddenDepth = undefined;
    if (hiddenDepth === undefined) {
      const text = textOf(token);
      const shown = token.length > 1 && /[=:]/.test(text) ? maskText(text, found) : text;
      masked += shown === text ? token : JSON.stringify(shown);
      if (token !== ':' || tokens[at + 1] === 'null' || !isSecretKey(textOf(tokens[at - 1]))) return;
      masked += `"${MASK}"`;
      hiddenDepth = 0;
    } else if (token === '{' || token === '[') hiddenDepth += 1;
    else if (token === '}' || token === ']') hiddenDepth -= 1;
    else if (token !== ',' && token !== ':' && tokens[at + 1] !== ':') found.push(textOf(token));
  });
  return masked;
}

export function hasSecrets(json: string): boolean {
  return maskJson(json).includes(MASK);
}

/** A table's row by the same rule. `names` say what it is, such as a setting's code, where the row itself does not. */
export function maskRow(row: Record<string, string | null>, ...names: string[]): Record<string, string | null> {
  const namesSecret = [...names, ...Object.values(row)].some((value) => value !== null && namesSecretSetting(value));
  const isHidden = (column: string): boolean => isSecretName(column) || (namesSecret && SETTING_VALUE.test(column));
  return Object.fromEntries(
    Object.entries(row).map(([column, value]) => [column, value && (isHidden(column) ? MASK : maskText(value))]),
  );
}

/** A call's fields without password-like values, and the reason of its refusal without any quotation of them. */
export function maskSecrets(params: string, reason: string): { params: string; reason: string } {
  const secrets: string[] = [];
  const masked = maskJson(params, secrets);
  let cleared = reason;
  for (const secret of secrets.filter(Boolean).toSorted((a, b) => b.length - a.length)) {
    // Hiding every "1" would ruin the sentence, so a very short value is hidden only where it is quoted.
    if (secret.length < 3) cleared = cleared.replaceAll(`[${secret}]`, `[${MASK}]`);
    else cleared = cleared.replaceAll(secret, MASK).replaceAll(secret.slice(0, QUOTED_CHARACTERS), MASK);
  }
  return { params: masked, reason: maskText(cleared) };
}
