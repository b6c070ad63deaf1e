import type { Answered, Exchanged, Failure, Hop } from './exchange.ts';

export type Following = {
  /** How many redirects to follow. With none, a redirect is the answer. */
  redirects?: number;
  /** The statuses, beside 307 and 308, after which the method and the body stay. */
  keepsBodyOn?: number[];
  /** The method stays even where the body goes, as curl's custom request does. */
  keepsMethod?: boolean;
  /** Passwords and cookies go to another host too. */
  keepsSecrets?: boolean;
};

/** The answers in their order. `url` is the last that was asked, and `next` where an unfollowed redirect points. */
export type Followed = { answers: Answered[]; url: string; next?: string; failure?: Failure };

const REDIRECTS = [301, 302, 303, 307, 308];

function faultOf(url: string): Failure | undefined {
  if (!URL.canParse(url) || /[\0- \\]/.test(url.replace(/[?#].*/, (rest) => rest.replaceAll('\\', ''))))
    return { kind: 'url', message: 'URL using bad/illegal format or missing URL' };
  const scheme = new URL(url).protocol.slice(0, -1);
  return /^https?$/.test(scheme) ? undefined : { kind: 'scheme', message: `Protocol "${scheme}" not supported` };
}

function locationOf({ status, head }: Answered, base: string): string | undefined {
  const location = REDIRECTS.includes(status) && head.find((line) => /^location:/i.test(line))?.replace(/^\w+:\s*/, '');
  const text = location && Buffer.from(location, 'latin1').toString();
  return text && URL.canParse(text, base) ? new URL(text, base).href : text || undefined;
}

function redirected(hop: Hop, url: string, status: number, following: Following): Hop {
  const keepsBody = status >= 307 || following.keepsBodyOn?.includes(status);
  const isElsewhere = !URL.canParse(url) || new URL(url).origin !== new URL(hop.url).origin;
  const goes = (name: string): boolean =>
    (!keepsBody && /^content-type$/i.test(name)) ||
    (isElsewhere && (/^host$/i.test(name) || (!following.keepsSecrets && /^(authorization|cookie)$/i.test(name))));
  return {
    url,
    method: keepsBody || following.keepsMethod || hop.method === 'HEAD' ? hop.method : 'GET',
    headers: hop.headers.filter(([name]) => !goes(name)),
    body: keepsBody ? hop.body : undefined,
  };
}

/** A name and a password in the address become a header. */
function withBasicAuth(hop: Hop): Hop {
  const { username, password } = new URL(hop.url);
  if (!(username || password) || hop.headers.some(([name]) => /^authorization$/i.test(name))) return hop;
  const pair = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return { ...hop, headers: [...hop.headers, ['Authorization', `Basic ${btoa(pair)}`]] };
}

/** Follows a request's redirects. Each is handed to `make` like the first, and so meets the same rules. */
export async function follow(
  first: Hop,
  following: Following,
  make: (hop: Hop) => Promise<Exchanged>,
): Promise<Followed> {
  const answers: Answered[] = [];
  for (let hop = first; ; ) {
    const { url } = hop;
    const fault = faultOf(url);
    const result = fault ? { failure: fault } : await make(withBasicAuth(hop));
    if ('failure' in result) return { answers, url, failure: result.failure };
    answers.push(result);
    const next = locationOf(result, url);
    if (next === undefined || answers.length > (following.redirects ?? 0)) return { answers, url, next };
    hop = redirected(hop, next, result.status, following);
  }
}
