// Serves a bundle as `npm start` does, and tells its parent where. The parent kills it, and workerd with it.
import { readFileSync } from "node:fs";
import { serve } from "../../../scripts/local-server.ts";

const [bundleFile, stateDir, key] = process.argv.slice(2);
const { url } = await serve({ script: readFileSync(bundleFile, "utf8"), port: 0, stateDir, key });
process.send(url);
process.on("disconnect", () => process.exit());
