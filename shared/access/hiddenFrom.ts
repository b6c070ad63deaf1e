/** The logins and group keys that a note's `hiddenFrom` lists. */
export function hiddenNames(hiddenFrom: string): string[] {
  return hiddenFrom.split(/[\s,;]+/).filter(Boolean);
}

/** `names` are an employee's login and their groups' keys. */
export function isHiddenFrom(hiddenFrom: string, names: readonly string[]): boolean {
  return hiddenNames(hiddenFrom.toLowerCase()).some((hidden) => names.some((name) => name.toLowerCase() === hidden));
}
