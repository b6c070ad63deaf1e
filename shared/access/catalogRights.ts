/** Rights on sections of the shop's catalog. They are needed, held and missed as operations are, under these names. */
export const CATALOG_RIGHTS = ['catalog:browse', 'catalog:descr', 'catalog:price', 'catalog:place'] as const;

export type CatalogRight = (typeof CATALOG_RIGHTS)[number];

/** The operation that gives every right on every section, and that it takes to hand them out. */
export const WHOLE_CATALOG = 'PUT_TOPIC_RIGHT';

/** A section with one holder's rights on it: by their own rows, and by their groups'. */
export type CatalogSection = {
  id: number;
  name: string;
  level: number;
  own: CatalogRight[];
  inherited: CatalogRight[];
};

export function isCatalogRight(operation: string): operation is CatalogRight {
  return (CATALOG_RIGHTS as readonly string[]).includes(operation);
}
