import { createPrivateKey } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { attempt } from 'es-toolkit';
import ssh2, { type ParsedKey } from 'ssh2';
import sshpk from 'sshpk';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import { say } from './wordings.ts';

const LOCKED = /BEGIN ENCRYPTED|^Proc-Type: 4,ENCRYPTED|^Encryption: aes/m;
const PUTTY = /^PuTTY-User-Key-File-\d/m;
/** The library reads it, though its types leave it out. */
const PUTTY_FORMAT = 'putty' as sshpk.PrivateKeyFormatType;
/** No well-kept library for Node opens these. */
const LOCKED_PUTTY_3 = /^PuTTY-User-Key-File-3:.*\s+Encryption: (?!none)/m;

/** The key's passphrase is missing or wrong. */
export class LockedKey extends Refusal {}

/** A key that was pasted from a letter or a hosting panel has spaces around its lines. */
async function readText(file: string): Promise<string> {
  return new TextDecoder()
    .decode(await readFile(file))
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join('\n');
}

/** The bytes of a key in OpenSSH's format. They hold the public key, and the name of any encryption, in the clear. */
function openSshBody(text: string): Buffer | undefined {
  const [, body] = /-----BEGIN OPENSSH PRIVATE KEY-----([^-]+)/.exec(text) ?? [];
  return body === undefined ? undefined : Buffer.from(body, 'base64');
}

function parseOrThrow(text: string, passphrase?: string): ParsedKey {
  const key = ssh2.utils.parseKey(text, passphrase);
  if (key instanceof Error) throw key;
  return key;
}

function parsePrivateKey(text: string, passphrase = ''): ParsedKey {
  if (openSshBody(text)) return parseOrThrow(text, passphrase);
  const key = PUTTY.test(text)
    ? sshpk.parsePrivateKey(text, PUTTY_FORMAT, { passphrase })
    : sshpk.parsePrivateKey(
        createPrivateKey({ key: text, passphrase }).export({ type: 'pkcs8', format: 'pem' }),
        'pem',
      );
  return parseOrThrow(key.toString('openssh'));
}

/** Reads a private key in OpenSSH's, PuTTY's, PKCS#8 or the older PEM format. */
export async function readPrivateKey(file: string, passphrase?: string): Promise<ParsedKey> {
  const text = await readText(file).catch((error: unknown) => {
    throw new Refusal('signed_out', say.keyNotRead(file, messageOf(error)));
  });
  if (LOCKED_PUTTY_3.test(text)) throw new Refusal('signed_out', say.lockedPuttyKey(file));
  const [, key] = attempt(() => parsePrivateKey(text, passphrase));
  // A damaged key may still parse, and the host would count its signature as a failed sign-in.
  if (key && attempt(() => key.verify(file, key.sign(file)))[1] === true) return key;
  if (LOCKED.test(text) || openSshBody(text)?.includes('bcrypt'))
    throw new LockedKey('signed_out', say.lockedKey(file));
  const isPublic = /PUBLIC KEY|^(ssh|ecdsa)-\S+ AAAA/.test(text);
  throw new Refusal('signed_out', (isPublic ? say.publicKey : say.unknownKey)(file));
}

/** Those of the agent's keys that this file, or the `.pub` beside it, stands for. It needs no passphrase to tell. */
export async function keysNamedBy(file: string, held: readonly ParsedKey[]): Promise<ParsedKey[]> {
  const texts = await Promise.all([file, `${file}.pub`].map((path) => readText(path).catch(() => '')));
  const publicParts = texts.flatMap((text) => {
    const body = openSshBody(text);
    if (body) return [body];
    const key = ssh2.utils.parseKey(text);
    return key instanceof Error ? [] : [key.getPublicSSH()];
  });
  return held.filter((key) => publicParts.some((part) => part.includes(key.getPublicSSH())));
}
