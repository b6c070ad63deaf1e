/** A header as it is compared: suppliers vary its letter case, spaces and line breaks. */
export function foldHeader(header: string): string {
  return header
    .normalize('NFKC')
    .replace(/[\p{Cf}\s]/gu, '')
    .toLowerCase();
}

/** What price lists call the columns that a shop has too. The first that fits a header counts. */
const USUAL_HEADERS = {
  barcode: /штрих|barcode|^(ean|gtin|upc)/,
  pprice: /закуп|вход|вхід|^опт|(цена|ціна).?опт|дилер|purchase|wholesale|^cost|dealer|^pprice$/,
  price: /^(?!.*(стар|old)).*(цен[аы]|цін[аи]|price|стоимость|вартість|ррц|rrp|розн|роздр)/,
  code: /^(?!.*(зед|вэд|^hs|customs)).*(артикул|^арт\.?$|^код|sku|article|code|^part.?n)/,
  how: /^(?!.*(упак|уп\.?$|ящ|короб|м[иі]н|за[мк]|box|pack|min|order)).*(остат|залиш|кол-?во|количество|кількість|к-сть|налич|наявн|stock|qty|quantity|^how$)/,
  name: /наимен|наймен|назв|номенклатура|^товар$|name|^title$|^product$/,
};

export type UsualColumn = keyof typeof USUAL_HEADERS;

export function usualColumnOf(header: string): UsualColumn | undefined {
  const folded = header.length > 80 ? '' : foldHeader(header);
  return (Object.keys(USUAL_HEADERS) as UsualColumn[]).find((kind) => USUAL_HEADERS[kind].test(folded));
}

/** 0 is A, and 26 is AA. */
export function columnLetter(index: number): string {
  return (index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
