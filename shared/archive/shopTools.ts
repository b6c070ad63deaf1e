/** The modules of the shipped tools that run in any Melbis store, by the names that `toolroom add` takes. */
export const SHOP_TOOLS = { orders: 'toolroom_agent_order.php', products: 'toolroom_agent_product.php' } as const;

export type ShopTool = keyof typeof SHOP_TOOLS;

export const SHOP_TOOL_NAMES = Object.keys(SHOP_TOOLS) as ShopTool[];
