/** `hostname` as `URL` spells it, so with an IPv6 address in brackets. */
export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/.test(hostname);
}
