// Trunk's last hook. It turns the compiled modules into the site and the npm package.

import { staging } from "./bundle";
import { compressedCopies } from "./compress";
import { releaseFiles, writeFolder } from "./release";
import { assembleSite } from "./site";
import { bind, optimise, WORKERS } from "./wasm";

// Trunk has bound the page.
await Promise.all([
  optimise("page"),
  ...WORKERS.map((name) => bind(name, "release").then(() => optimise(name))),
]);

const files = await releaseFiles(await assembleSite());
writeFolder(staging, new Map([...files, ...(await compressedCopies(files))]));
