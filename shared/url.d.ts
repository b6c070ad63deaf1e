// Node and browsers both have URL, but TypeScript declares it only together with all that one of them has.
declare class URL {
  static canParse(address: string): boolean;
  constructor(address: string);
  protocol: string;
  hostname: string;
  port: string;
}
