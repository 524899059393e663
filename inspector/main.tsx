import { render } from "preact";
import { followAddress } from "./address.ts";
import { App } from "./app.tsx";
import { beforeUnload } from "./editor/drafts.ts";
import { acceptKey } from "./key.ts";
import { attempt } from "./ui/notices.tsx";

followAddress((given) => attempt(() => acceptKey(given)));
addEventListener("beforeunload", beforeUnload);
render(<App />, document.body);
