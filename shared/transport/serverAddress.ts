import { isLoopbackName } from '../util/loopback.ts';
import { Refusal } from '../util/refusal.ts';

/** The address as typed, brought to one spelling that ends with a slash. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const hasScheme = /^\w+:\/\//.test(text);
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username) {
    throw new Refusal('no_connection', {
      en: "That is not a server's address. Write it as https://shop.example.com:8443.",
      ru: 'Это не адрес сервера. Запишите его как https://shop.example.com:8443.',
      uk: 'Це не адреса сервера. Запишіть її як https://shop.example.com:8443.',
    });
  }
  const isLocal = isLoopbackName(url.hostname);
  if (url.protocol === 'http:' && !isLocal) {
    throw new Refusal('no_connection', {
      en: `Plain http would send your key or password to ${url.host} unencrypted. Use https, or an SSH tunnel to 127.0.0.1.`,
      ru: `По http ваш ключ или пароль ушёл бы на ${url.host} без шифрования. Используйте https или SSH.`,
      uk: `Через http ваш ключ або пароль пішов би на ${url.host} без шифрування. Використайте https або SSH.`,
    });
  }
  const protocol = isLocal && !hasScheme ? 'http:' : url.protocol;
  return `${protocol}//${url.host}${url.pathname.replace(/\/?$/, '/')}`;
}
