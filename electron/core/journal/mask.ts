import { isSecretName, MASK } from '../../../shared/util/secrets.ts';

// The text may be cut short or not be JSON at all, so it is read as tokens rather than parsed.
const TOKEN = /"(?:[^"\\]|\\.)*"?|[{}[\],:]|[^"{}[\],:\s]+|\s+/gs;
const PASSWORD_IN_URL = /(:\\?\/\\?\/[^\s:/@"]{1,100}:)[^\s@"]{1,200}@/g;
const SETTING_NAME = /^"[\w.-]{1,64}"$/;
// The engine's refusals quote only this much of a value.
const QUOTED_CHARACTERS = 60;

function textOf(token: string): string {
  try {
    return String(JSON.parse(token));
  } catch {
    return token.replaceAll('"', '');
  }
}

function maskUrls(text: string): string {
  return text.replace(PASSWORD_IN_URL, `$1${MASK}@`);
}

/** Replaces each password-like value, whatever its shape, and returns the texts that it hid. */
function maskValues(json: string): { masked: string; secrets: string[] } {
  const tokens = (json.match(TOKEN) ?? []).filter((token) => token.trim() !== '');
  // Settings travel as a pair, such as {"name": "SMTP_PASSWORD", "value": "…"}.
  const namesSecret = tokens.some(
    (token, at) => tokens[at + 1] !== ':' && SETTING_NAME.test(token) && isSecretName(token),
  );
  const hidesValue = (key: string): boolean => isSecretName(key) || (namesSecret && /value/i.test(key));
  const secrets: string[] = [];
  let masked = '';
  let hiddenDepth: number | undefined;
  tokens.forEach((token, at) => {
    if (hiddenDepth === 0 && /^[,}\]]$/.test(token)) hiddenDepth = undefined;
    if (hiddenDepth === undefined) {
      masked += token;
      if (token !== ':' || tokens[at + 1] === 'null' || !hidesValue(textOf(tokens[at - 1] ?? ''))) return;
      masked += `"${MASK}"`;
      hiddenDepth = 0;
    } else if (token === '{' || token === '[') hiddenDepth += 1;
    else if (token === '}' || token === ']') hiddenDepth -= 1;
    else if (token !== ',' && token !== ':' && tokens[at + 1] !== ':')
      secrets.push(token.startsWith('"') ? textOf(token) : token);
  });
  return { masked, secrets };
}

/** A call's fields without password-like values, and the reason of its refusal without any quotation of them. */
export function maskSecrets(params: string, reason: string): { params: string; reason: string } {
  const { masked, secrets } = maskValues(params);
  let cleared = reason;
  for (const secret of secrets.filter(Boolean).toSorted((a, b) => b.length - a.length)) {
    // Hiding every "1" would ruin the sentence, so a very short value is hidden only where it is quoted.
    if (secret.length < 3) cleared = cleared.replaceAll(`[${secret}]`, `[${MASK}]`);
    else cleared = cleared.replaceAll(secret, MASK).replaceAll(secret.slice(0, QUOTED_CHARACTERS), MASK);
  }
  return { params: maskUrls(masked), reason: maskUrls(cleared) };
}
