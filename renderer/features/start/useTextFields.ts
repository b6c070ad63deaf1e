import { type ChangeEvent, useState } from 'react';

type FieldProps = {
  value: string;
  onChange(event: ChangeEvent<HTMLInputElement>): void;
  fullWidth: true;
  autoComplete: 'off';
};

/** A form's texts, and the props that bind a `TextField` to one of them. */
export function useTextFields<Name extends string>(
  initial: Record<Name, string>,
): [Record<Name, string>, (name: Name) => FieldProps, (name: Name, value: string) => void] {
  const [texts, setTexts] = useState(initial);
  const set = (name: Name, value: string): void => setTexts((current) => ({ ...current, [name]: value }));
  const field = (name: Name): FieldProps => ({
    value: texts[name],
    onChange: (event) => set(name, event.target.value),
    fullWidth: true,
    autoComplete: 'off',
  });
  return [texts, field, set];
}

export function unlessBlank(text: string): string | undefined {
  return text.trim() || undefined;
}
