import { keyOf, parameterOf, piecesOf, routeOf } from "../../web/js/link";
import { data, expect, test } from "./fixtures";

test("scripts split a link as the page does", () => {
  for (const { link, route, parameters } of JSON.parse(data("addresses.json"))) {
    const read = piecesOf(link).map((piece) => [keyOf(piece), parameterOf(link, keyOf(piece))]);
    expect([routeOf(link), read], link).toEqual([route, parameters]);
  }
});
