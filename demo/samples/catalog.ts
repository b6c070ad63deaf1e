import { range } from 'es-toolkit';
import type { Queryable } from '../../electron/core/database/sql.ts';
import { addRows, addTree } from './addRows.ts';
import type { SamplePeople } from './people.ts';

type Section = { name: string; product?: string; basePrice?: number; children?: Section[] };

const MOMENT = '2026-01-05 09:00:00';

const CURRENCIES = [
  { skey: 'USD', name: 'US dollar', multiplex: '1.0000', division: false },
  { skey: 'EUR', name: 'Euro (sample rate)', multiplex: '1.1000', division: false },
  { skey: 'UAH', name: 'Hryvnia (sample rate)', multiplex: '41.5000', division: true },
];

/** Closed to editors and trainees, to show rights by section. */
const WHOLESALE: Section = { name: 'Wholesale', product: 'shelving kit', basePrice: 300 };

const SECTIONS: Section[] = [
  {
    name: 'Furniture',
    children: [
      { name: 'Desks', product: 'desk', basePrice: 140 },
      { name: 'Chairs', product: 'chair', basePrice: 45 },
    ],
  },
  {
    name: 'Lighting',
    children: [
      { name: 'Desk lamps', product: 'desk lamp', basePrice: 18 },
      { name: 'Floor lamps', product: 'floor lamp', basePrice: 60 },
    ],
  },
  { name: 'Kitchen', product: 'tray', basePrice: 9 },
  WHOLESALE,
];

const MATERIALS = ['oak', 'birch', 'steel', 'bamboo', 'walnut', 'brass', 'glass'];
const COLORS = ['white', 'black', 'grey', 'green', 'natural'];

async function addSections(db: Queryable, { groups }: SamplePeople): Promise<{ item: Section; id: number }[]> {
  const sections = await addTree(db, 'topic', SECTIONS, ({ name }) => ({ name }));
  const rights = sections.flatMap(({ item, id }) => {
    const holders = item === WHOLESALE ? [groups.managers] : [groups.managers, groups.editors, groups.trainees];
    return holders.map((groupId) => ({
      topic_id: id,
      group_id: groupId,
      for_frame: groupId === groups.editors,
      for_price: groupId === groups.managers,
      for_ctrl: groupId === groups.managers,
    }));
  });
  await addRows(db, 'topic_right', rights, (right) => right);
  return sections.filter(({ item }) => item.product);
}

/** Currencies, brands, sections and goods. The goods follow from their numbers, so every demo has the same ones. */
export async function addCatalog(db: Queryable, people: SamplePeople, goodsCount: number): Promise<void> {
  const [dollar, euro] = await addRows(db, 'currency', CURRENCIES, (currency, id) => ({ ...currency, pos: id }));
  const brands = await addRows(db, 'brand', [...'ABCDEFGHIJK'], (letter, id) => ({
    name: `Sample brand ${letter}`,
    pos: id,
  }));
  const sections = await addSections(db, people);
  const pick = <Item>(items: readonly Item[], number: number): Item => items[(number - 1) % items.length] as Item;
  const goods = await addRows(db, 'store', range(1, goodsCount + 1), (number) => {
    const { product, basePrice = 0 } = pick(sections, number).item;
    const inStock = (number * 7) % 23;
    return {
      brand_id: pick(brands, number).id,
      code_shop: `SAMPLE-${String(number).padStart(5, '0')}`,
      code_prov: `S-${1000 + number}`,
      code_made: `M-${1000 + number}`,
      name: `Sample ${pick(MATERIALS, number)} ${product} ${number}, ${pick(COLORS, number)}`,
      no_visible: number % 29 === 0,
      status_key: inStock > 0 ? 'kExist' : 'kAbsent',
      how: inStock,
      price: `${basePrice + ((number * 37) % (basePrice + 1))}.${pick(['50', '90', '00', '25'], number)}`,
      pprice: (basePrice * 0.7).toFixed(2),
      price_curr_id: (number % 10 === 0 ? euro : dollar)?.id ?? null,
      create_time: MOMENT,
      update_time: MOMENT,
    };
  });
  await addRows(db, 'topic_store', goods, ({ item: number, id }, linkId) => ({
    topic_id: pick(sections, number).id,
    store_id: id,
    pos: linkId,
  }));
}
