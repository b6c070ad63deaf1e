/** Computes once for each object, which must not change, and forgets the result when the object is gone. */
export function remembered<Input extends object, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  const results = new WeakMap<Input, Result>();
  return (input) => {
    if (!results.has(input)) results.set(input, compute(input));
    return results.get(input) as Result;
  };
}
