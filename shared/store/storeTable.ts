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

/** One of the store's tables, by its name without the prefix. */
export type StoreTable = {
  name: string;
  columns: StoreColumn[];
  /** Where a new row's id comes from, if anywhere. */
  newIds: 'counter' | 'autoIncrement' | null;
};
