export type StoreColumn = {
  name: string;
  /** As the database spells it, such as `decimal(10,2)`. */
  type: string;
  primary: boolean;
  /** A new row cannot do without it. */
  required: boolean;
  nullable: boolean;
  /** The database computes its value. */
  generated: boolean;
  comment: string;
};

/** A table of the store's database. */
export type StoreTable = {
  /** Without the store's prefix, if it has that. */
  name: string;
  fullName: string;
  columns: StoreColumn[];
  /** Where a new row's id comes from, if anywhere. */
  newIds: 'counter' | 'autoIncrement' | null;
};

export function hasStorePrefix({ name, fullName }: StoreTable): boolean {
  return name !== fullName;
}
