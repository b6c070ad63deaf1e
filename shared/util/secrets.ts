/** Stands in for a password-like value. */
export const MASK = '•••';

const SECRET_NAME =
  /passw|passphrase|pwd|secret|token|credential|authorization|cvv|парол|(?<![a-z])(?:pass|pin)(?![a-z])|(?:api|private|access|auth)[_-]?key|card[_-]?n[ou]/i;

/** Whether a field of this name is likely to hold a password or its kin. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1_$2'));
}

/** Whether JSON text, whole or not, has a key of such a name. */
export function hasSecretKey(json: string): boolean {
  return [...json.matchAll(/"([^"]{1,100})"\s*:/g)].some(([, key = '']) => isSecretName(key));
}
