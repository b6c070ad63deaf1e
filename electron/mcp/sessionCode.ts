import { randomBytes } from 'node:crypto';
import { chunk } from 'es-toolkit';
import { sha256 } from '../base/sha256.ts';

const PROOF_LENGTH = 6;
const SPELLING = /^([\p{L}\p{N}_-]{1,64}(?:\.[0-9a-f]{8})?)\.((?:[0-9a-f]{6})*)$/u;

/**
 * A conversation's name, with a proof for each text that it has been given: rules and critical notes. Any process can
 * check it. It keeps an agent from skipping the texts and is no secret: the key says who is calling.
 */
export class SessionCode {
  readonly conversation: string;
  readonly #holder: string;
  readonly #proofs: readonly string[];

  constructor(holder: string, conversation: string, proofs: readonly string[] = []) {
    this.conversation = conversation;
    this.#holder = holder;
    this.#proofs = proofs;
  }

  /** Conversations on one topic share a folder, and one without a topic has its own. */
  static begin(holder: string, topic?: string): SessionCode {
    const nonce = randomBytes(4).toString('hex');
    return new SessionCode(holder, topic === undefined ? `chat-${nonce}` : `${topic}.${nonce}`);
  }

  static parse(holder: string, text: string): SessionCode | undefined {
    const [, conversation, proofs = ''] = SPELLING.exec(text.trim()) ?? [];
    if (conversation === undefined) return undefined;
    return new SessionCode(
      holder,
      conversation,
      chunk([...proofs], PROOF_LENGTH).map((digits) => digits.join('')),
    );
  }

  get folderName(): string {
    return this.conversation.replace(/\..*/, '');
  }

  proofOf(text: string): string {
    return sha256(`${this.#holder} ${this.conversation} ${text}`).slice(0, PROOF_LENGTH);
  }

  proves(text: string): boolean {
    return this.#proofs.includes(this.proofOf(text));
  }

  with(...texts: string[]): SessionCode {
    const proofs = new Set([...this.#proofs, ...texts.map((text) => this.proofOf(text))]);
    return new SessionCode(this.#holder, this.conversation, [...proofs]);
  }

  toString(): string {
    return `${this.conversation}.${this.#proofs.join('')}`;
  }
}
