// The page's way to the content of the Embed dialog, which is fetched only when it is needed.

import { loadScript } from "../assets";
import type * as Composer from "./composer";

export async function composeEmbed(...request: Parameters<typeof Composer.compose>): Promise<void> {
  (await loadScript<typeof Composer>("composer.js")).compose(...request);
}
