// The questions picked for the next worksheet. They wait in the browser while a lecturer visits
// the labs.

import { remember } from "../storage";
import type { Item } from "./library";
import { recallObject } from "./store";

const KEY = "exercises.basket";

export const basket = (): Item[] => recallObject<Item[]>(KEY) ?? [];

/** False if the items will not outlast the page. */
export const keepBasket = (items: Item[]): boolean => remember(KEY, JSON.stringify(items));

/** A second press of the button must not add the question again. False if it will not outlast the page. */
export function addToBasket(item: Item): boolean {
  const others = basket().filter((other) => JSON.stringify(other) !== JSON.stringify(item));
  return keepBasket([...others, item]);
}
